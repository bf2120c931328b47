// Families, operand roles, attributes by name, layers and the hook, as docs/tables/families.md
// shows them.

#include <cstdio>
#include <kerntab/core.hpp>
#include <tuple>

struct Cpu {};
template <class T>
struct Cell {
  T value;
};

// clang-format off
// [family]
using Numbers = kerntab::types<short, int, float, double>;

KERNTAB_OP(Add, add);
KERNTAB_OP(Widen, widen);

template <class A, class B>
constexpr Cell<std::common_type_t<A, B>> add_cells(auto& /*session*/, Cpu, Cell<A> a, Cell<B> b) {
  return {static_cast<std::common_type_t<A, B>>(a.value + b.value)};
}
template <class To>
constexpr Cell<To> widen_cell(auto& /*session*/, Cpu, auto x) { return {static_cast<To>(x.value)}; }

KERNTAB_FAMILY(AddRows, Add, ((A, Numbers), (B, Numbers)),
  (Cpu, (Cell<A>, Cell<B>) -> Cell<std::common_type_t<A, B>>, runtime, add_cells<A, B>),
);
KERNTAB_FAMILY(WidenRows, Widen, ((From, Numbers), (To, Numbers)) requires (sizeof(To) > sizeof(From)),
  (Cpu, (Cell<From>) -> Cell<To>, runtime, widen_cell<To>),
);
// [family]

// [macro-free]
KERNTAB_OP(Size, size);

template <class T>
struct size_of_cell {
  constexpr std::size_t operator()(auto& /*session*/, Cpu, Cell<T> /*x*/) const { return sizeof(T); }
};

struct size_line {
  template <class T>  // A requires clause may follow.
  struct kerntab_row : kerntab::row<Cpu, std::size_t(Cell<T>), kerntab::kind::runtime, size_of_cell<T>> {};

  template <template <class...> class Found, class T>
  static Found<T> kerntab_deduce(Cpu (*)(Cell<T>));
};

struct SizeRows : kerntab::family<Size, kerntab::types<kerntab::family_variable<"T", Numbers>>, size_line> {};
// [macro-free]

// [operands]
KERNTAB_OP(Bump, bump);
KERNTAB_OP(Divide, divide, (int, by) = 10, (bool, swapped) = false);

constexpr int& bump_int(auto& /*session*/, Cpu, int& x, const int* step) { return x += step ? *step : 1; }

constexpr std::tuple<int, int> divide_int(auto& /*session*/, Cpu, int by, bool swapped, int x) {
  return swapped ? std::tuple(x % by, x / by) : std::tuple(x / by, x % by);
}

KERNTAB_KERNELS(BumpRows, Bump, (Cpu, (kerntab::mut<int>, kerntab::opt<int>) -> int&, runtime, bump_int));
KERNTAB_KERNELS(DivideRows, Divide, (Cpu, (int) -> std::tuple<int, int>, runtime, divide_int));

constexpr int use_them(auto& session) {
  int x = 40;
  bump(session, Cpu{}, x, std::nullopt);  // x is now 41.
  const auto [units, tens] = divide.with({.swapped = true})(session, Cpu{}, x);
  return bump(session, Cpu{}, x, units + tens);
}
// [operands]

// [layers]
struct Library : kerntab::registry<AddRows, WidenRows, SizeRows, BumpRows, DivideRows> {};

struct Avx2 : Cpu {};

constexpr Cell<int> saturating_add(auto& /*session*/, Cpu, Cell<int> a, Cell<int> b) {
  return {a.value + b.value > 100 ? 100 : a.value + b.value};
}
KERNTAB_KERNELS(Mine, Add, (Cpu, (Cell<int>, Cell<int>) -> Cell<int>, runtime, saturating_add));

struct Kernels : kerntab::with_fallback<kerntab::overlay<Mine, kerntab::without<Library, Widen>>, Avx2, Cpu> {};

static_assert(add(kerntab::eager_session<Kernels>{}, Avx2{}, Cell<int>{70}, Cell<int>{70}).value == 100);
// [layers]
// clang-format on

// [hook]
struct Logged : kerntab::eager_session<Kernels> {
  template <class Call>
  decltype(auto) around_call(Call&& call) {
    std::puts(to_string(call.info()).c_str());
    return call();
  }
};
// [hook]

static_assert(kerntab::verify<kerntab::eager_session<Library>>());

int main() {
  Logged session;
  std::printf("%d\n", use_them(session));
}
