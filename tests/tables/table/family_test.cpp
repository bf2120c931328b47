#include <boost/hana/tuple.hpp>
#include <boost/hana/type.hpp>
#include <kerntab/core.hpp>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "support/check.hpp"

namespace families {

using kerntab::has_kernel, kerntab::has_kernel_as, kerntab::types;

struct Cpu {};
struct Gpu {};
template <class T>
struct Cell {
  T value;
};
using Numbers = types<short, int, float, double>;

KERNTAB_OP(Add, add);
KERNTAB_OP(Widen, widen);
KERNTAB_OP(Size, size);

template <class A, class B>
constexpr Cell<std::common_type_t<A, B>> add_cells(auto& /*session*/, Cpu, Cell<A> a,
                                                   Cell<B> b) noexcept {
  return {static_cast<std::common_type_t<A, B>>(a.value + b.value)};
}
template <class To, class From>
constexpr Cell<To> widen_cell(auto& /*session*/, Cpu, Cell<From> x) {
  return {static_cast<To>(x.value)};
}
template <class T>
constexpr std::size_t size_of(auto& /*session*/, const auto& /*placement*/,
                              const auto&... /*inputs*/) {
  return sizeof(T);
}

// clang-format off
KERNTAB_FAMILY(AddRows, Add, ((A, Numbers), (B, Numbers)),
  (Cpu, (Cell<A>, Cell<B>) -> Cell<std::common_type_t<A, B>>, runtime, add_cells<A, B>),
);
KERNTAB_FAMILY(WidenRows, Widen, ((From, Numbers), (To, Numbers)) requires (sizeof(To) > sizeof(From)),
  (Cpu, (Cell<From>) -> Cell<To>, runtime, widen_cell<To>),
);
// clang-format on

using Session = kerntab::eager_session<kerntab::registry<AddRows, WidenRows>>;

static_assert(add(Session{}, Cpu{}, Cell<short>{2}, Cell<double>{0.5}).value == 2.5);
static_assert(noexcept(add(Session{}, Cpu{}, Cell<int>{}, Cell<int>{})));
static_assert(!noexcept(widen(Session{}, Cpu{}, Cell<int>{})));
static_assert(widen(Session{}, Cpu{}, Cell<int>{3}).value == 3.0, "only double is wider");
static_assert(widen.as<Cell<float>>(Session{}, Cpu{}, Cell<short>{3}).value == 3.0F);
static_assert(!has_kernel<Session, Widen, Cpu, Cell<short>>, "three outputs");
static_assert(!has_kernel<Session, Widen, Cpu, Cell<double>>);
static_assert(!has_kernel_as<Session, Widen, Cell<int>, Cpu, Cell<float>>);
static_assert(!has_kernel<Session, Add, Cpu, Cell<int>, Cell<long>>);
static_assert(!has_kernel<Session, Add, Gpu, Cell<int>, Cell<int>>);
static_assert(!std::is_invocable_v<decltype(add), Session&, Cpu, Cell<int>, Cell<long>>);
static_assert(kerntab::verify<Session>());
static_assert(kerntab::kernel_table<AddRows>);
static_assert(kerntab::rows<AddRows>.size() == 16 && kerntab::rows<WidenRows>.size() == 5);
static_assert(kerntab::rows<kerntab::only<Session::kernels, Widen, Cpu, Cell<short>>>.size() == 3);
static_assert(boost::mp11::mp_size<kerntab::rows_of<Session::kernels, Add>>::value == 16);

TEST_CASE("a family's rows are named by their real types") {
  const kerntab::row_info& row = kerntab::rows<AddRows>[6];
  CHECK(to_string(row) == "Add on Cpu: (Cell<int>, Cell<float>) -> Cell<float>");
  CHECK(row.kernel == "add_cells<int, float>");
  CHECK(row.file.ends_with("family_test.cpp"));
}

namespace lazily {

/// Naming the result for any other type is an error, so this compiles only if no row is made but
/// the one that is called.
template <class T>
struct only_int {
  static_assert(std::is_same_v<T, int>);
  using type = std::size_t;
};

// clang-format off
KERNTAB_FAMILY(Rows, Size, ((T, Numbers)),
  (Cpu, (Cell<T>) -> typename only_int<T>::type, runtime, size_of<T>),
  (Gpu, (kerntab::vec<Cell<T>>, kerntab::opt<T>) -> typename only_int<T>::type, runtime, size_of<T>),
);
KERNTAB_KERNELS(Plain, Size, (Cpu, (char) -> std::size_t, runtime, size_of<char>));
// clang-format on

struct Tuned : Cpu {};
using Kernels =
    kerntab::with_fallback<kerntab::overlay<Plain, kerntab::registry<Rows, AddRows>>, Tuned, Cpu>;
using Session = kerntab::eager_session<kerntab::without<Kernels, Add>>;

static_assert(size(Session{}, Cpu{}, Cell<int>{}) == sizeof(int));
static_assert(size(Session{}, Tuned{}, Cell<int>{}) == sizeof(int));
static_assert(size(Session{}, Gpu{}, std::array<Cell<int>, 1>{}, std::optional<int>()) ==
              sizeof(int));
static_assert(size(Session{}, Tuned{}, 'c') == 1);

}  // namespace lazily

namespace forms {

constexpr auto constant = boost::hana::tuple_t<char, int>;

// clang-format off
KERNTAB_FAMILY(OnPlacements, Size, ((P, types<Cpu, Gpu>), (T, boost::mp11::mp_list<short, long, long>)),
  (P, (T) -> std::size_t, runtime, size_of<T>),
  (P, (bool) -> std::size_t, runtime, size_of<bool>),  // It ignores T.
);
KERNTAB_FAMILY(FromHanaValue, Size, ((T, constant)), (Cpu, (T) -> std::size_t, runtime, size_of<T>));
KERNTAB_FAMILY(FromHanaType, Size, ((T, decltype(constant))), (Gpu, (T) -> std::size_t, runtime, size_of<T>));
KERNTAB_FAMILY(Empty, Size, ((T, types<>)), (Cpu, (T, T) -> std::size_t, runtime, size_of<T>));
KERNTAB_FAMILY(Overlapping, Size, ((A, types<char, int>), (B, types<char, int>)),
  (Cpu, (Cell<A>, Cell<B>) -> std::size_t, runtime, size_of<A>),
  (Cpu, (Cell<B>, Cell<A>) -> std::size_t, runtime, size_of<B>),
);
// make_unsigned_t of a float is a hard error, which a call on floats must not reach.
KERNTAB_FAMILY(Derived, Size, ((T, types<short, int>)),
  (Cpu, (T*, std::make_unsigned_t<T>) -> std::size_t, runtime, size_of<T>),
  (Gpu, (Cell<std::make_unsigned_t<T>>) -> std::size_t, runtime, size_of<T>),
);
KERNTAB_FAMILY(OnFloats, Size, ((T, types<float>)), (Cpu, (T*, T) -> std::size_t, runtime, size_of<T>));
KERNTAB_FAMILY(FormInList, Size, ((T, types<float, kerntab::vec<double>>)), (Gpu, (T) -> std::size_t, runtime, size_of<char>));
// clang-format on

using Kernels = kerntab::registry<OnPlacements, FromHanaValue, FromHanaType, Empty, Overlapping,
                                  Derived, OnFloats, FormInList>;
using Session = kerntab::eager_session<Kernels>;

static_assert(kerntab::verify<Session>());
static_assert(kerntab::rows<OnPlacements>.size() == 6 && kerntab::rows<Overlapping>.size() == 4);
static_assert(kerntab::rows<Empty>.empty());
static_assert(size(Session{}, Gpu{}, 1L) == sizeof(long) && size(Session{}, Cpu{}, true) == 1);
static_assert(size(Session{}, Cpu{}, 'c') == 1 && size(Session{}, Gpu{}, 1) == sizeof(int));
static_assert(size(Session{}, Cpu{}, Cell<int>{}, Cell<char>{}) == sizeof(int));
static_assert(size(Session{}, Cpu{}, static_cast<int*>(nullptr), 1U) == sizeof(int));
static_assert(size(Session{}, Cpu{}, static_cast<float*>(nullptr), 1.0F) == sizeof(float));
static_assert(size(Session{}, Gpu{}, Cell<unsigned short>{}) == sizeof(short));
static_assert(size(Session{}, Gpu{}, std::array{1.0}) == 1);

}  // namespace forms

namespace without_macros {

template <class T>
struct size_kernel {
  constexpr std::size_t operator()(auto& /*session*/, auto /*placement*/, Cell<T> /*x*/) const {
    return sizeof(T);
  }
};

struct deduced_line {
  template <class T>
    requires(sizeof(T) > 2)
  struct kerntab_row
      : kerntab::row<Cpu, std::size_t(Cell<T>), kerntab::kind::runtime, size_kernel<T>> {};

  template <template <class...> class Found, class T>
  static Found<T> kerntab_deduce(Cpu (*)(Cell<T>));
};
struct expanded_line {
  template <class T>
  struct kerntab_row
      : kerntab::row<Gpu, std::size_t(Cell<T>), kerntab::kind::runtime, size_kernel<T>> {};
};
struct Rows : kerntab::family<Size, types<kerntab::family_variable<"T", Numbers>>, deduced_line,
                              expanded_line> {};
using Session = kerntab::eager_session<Rows>;

static_assert(kerntab::verify<Session>() && kerntab::rows<Rows>.size() == 7);
static_assert(size(Session{}, Cpu{}, Cell<double>{}) == 8 &&
              size(Session{}, Gpu{}, Cell<short>{}) == 2);
static_assert(!has_kernel<Session, Size, Cpu, Cell<short>>);

}  // namespace without_macros

TEST_CASE("a call has a row exactly when the expanded family lists one") {
  using Everything = boost::mp11::mp_list<char, short, int, long, float, double>;
  std::set<std::string> listed;
  for (const kerntab::row_info& row : kerntab::rows<AddRows>)
    listed.insert(std::string(row.inputs[0]).append(row.inputs[1]));
  boost::mp11::mp_for_each<boost::mp11::mp_product<types, Everything, Everything>>(
      [&]<class A, class B>(types<A, B>) {
        const std::string key =
            std::string(kerntab::type_name<Cell<A>>).append(kerntab::type_name<Cell<B>>);
        CHECK(has_kernel<Session, Add, Cpu, Cell<A>, Cell<B>> == listed.contains(key));
      });
}

}  // namespace families
