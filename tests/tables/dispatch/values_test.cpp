// Calls on tensors with a dtype field, on variants and on numbers.

#include <memory>
#include <optional>
#include <variant>

#include "support/check.hpp"
#include "toys.hpp"

namespace on_values {

using namespace kerntab;
using namespace toys;

KERNTAB_OP(Add, add);
KERNTAB_OP(Same, same);
KERNTAB_OP(Scale, scale, (double, factor) = 2);
KERNTAB_OP(Biased, biased);
KERNTAB_OP(Advance, advance_view);
KERNTAB_OP(Point, point);
KERNTAB_OP(Both, both);

template <class A, class B>
double add_firsts(auto& /*session*/, Cpu, View<A> a, View<B> b) {
  return static_cast<double>(a.data[0]) + static_cast<double>(b.data[0]);
}
template <class T>
View<T> scale_first(auto& /*session*/, Cpu, double factor, View<T> x) {
  x.data[0] = static_cast<T>(x.data[0] * factor);
  return x;
}
template <class T>
double with_bias(auto& /*session*/, Cpu, View<T> x, const View<T>* bias) {
  return x.data[0] + (bias != nullptr ? bias->data[0] : -1);
}
template <class T>
View<T>& shorten(auto& /*session*/, Cpu, View<T>& x) {
  x.data[0] = 7;
  --x.size;
  return x;
}
template <class T>
std::tuple<View<T>&, const std::size_t&> with_size(auto& /*session*/, Cpu, View<T>& x) {
  return {x, x.size};
}
void point_to(auto& /*session*/, Cpu, auto view, Tensor& out) { out = view; }

// clang-format off
KERNTAB_FAMILY(AddRows, Add, ((A, Numbers), (B, Numbers)), (Cpu, (View<A>, View<B>) -> double, runtime, add_firsts<A, B>));
KERNTAB_FAMILY(SameRows, Same, ((T, Numbers)), (Cpu, (View<T>, View<T>) -> double, runtime, add_firsts<T, T>));
KERNTAB_FAMILY(ScaleRows, Scale, ((T, Numbers)), (Cpu, (View<T>) -> View<T>, runtime, scale_first<T>));
KERNTAB_FAMILY(BiasedRows, Biased, ((T, Numbers)), (Cpu, (View<T>, opt<View<T>>) -> double, runtime, with_bias<T>));
KERNTAB_FAMILY(AdvanceRows, Advance, ((T, types<int>)), (Cpu, (mut<View<T>>) -> View<T>&, runtime, shorten<T>));
KERNTAB_KERNELS(BothRows, Both, (Cpu, (mut<View<int>>) -> std::tuple<View<int>&, const std::size_t&>, runtime, with_size<int>));
KERNTAB_FAMILY(PointRows, Point, ((T, Numbers)), (Cpu, (View<T>, mut<Tensor>) -> void, runtime, point_to));
// clang-format on

struct Kernels
    : registry<AddRows, SameRows, ScaleRows, BiasedRows, AdvanceRows, BothRows, PointRows> {};
using Plain = eager_session<Kernels>;

struct Hooked : eager_session<Kernels> {
  std::vector<std::string> log;
  template <class Call>
  decltype(auto) around_call(Call&& call) {
    log.push_back(to_string(call.info()));
    return call();
  }
};

static_assert(covers<Plain, Add, Cpu, Tensor, Tensor>);
static_assert(covers<Plain, Scale, Cpu, Tensor>);
static_assert(covers<Plain, Same, Cpu, View<int>, View<int>>);
static_assert(!covers<Plain, Same, Cpu, Tensor, Tensor>);
static_assert(!covers<Plain, Add, Cpu, Tensor>);
static_assert(!covers<Plain, Add, int, Tensor, Tensor>);

TEST_CASE_TEMPLATE("each combination reaches its own row", Session, Plain, Hooked) {
  Session session;
  Samples x;
  const std::pair<Tensor, double> all[] = {{x.f, 1.5}, {x.i, 20}, {x.d, 300.25}};
  for (const auto& [a, first] : all) {
    for (const auto& [b, second] : all) {
      CHECK(dispatch(add, session, Cpu{}, a, b) == first + second);
      CHECK(try_dispatch(same, session, Cpu{}, a, b) ==
            (a.dtype == b.dtype ? std::optional(first + second) : std::nullopt));
    }
    CHECK(dispatch(add, session, Cpu{}, View<int>{x.ints.data(), 1}, a) == 20 + first);
  }
}

TEST_CASE_TEMPLATE("attributes and results", Session, Plain, Hooked) {
  Session session;
  Samples x;
  CHECK(dispatch<Tensor>(scale, session, Cpu{}, 3, x.i).dtype == 1);
  CHECK(dispatch<Tensor>(scale.with({}), session, Cpu{}, x.i).data == x.ints.data());
  CHECK(try_dispatch<void>(scale.with({.factor = 0.5}), session, Cpu{}, x.i));
  dispatch<void>(scale, session, Cpu{}, std::variant<int, float>(10), x.i);
  CHECK(x.ints[0] == 600);
}

TEST_CASE_TEMPLATE("optional inputs", Session, Plain, Hooked) {
  Session session;
  Samples x;
  CHECK(dispatch(biased, session, Cpu{}, x.i, x.i) == 40);
  CHECK(dispatch(biased, session, Cpu{}, x.i, std::nullopt) == 19);
  CHECK(dispatch(biased, session, Cpu{}, x.f, std::optional(x.f)) == 3);
  CHECK(dispatch(biased, session, Cpu{}, x.f, std::optional<Tensor>()) == 0.5);
  CHECK(dispatch(biased, session, Cpu{}, x.d, &x.d) == 600.5);
  CHECK(dispatch(biased, session, Cpu{}, x.d, static_cast<const Tensor*>(nullptr)) == 299.25);
  CHECK_FALSE(try_dispatch(biased, session, Cpu{}, x.d, &x.f));
  x.f.dtype = -1;
  CHECK_FALSE(try_dispatch(biased, session, Cpu{}, x.d, &x.f));
}

TEST_CASE_TEMPLATE("inputs that change", Session, Plain, Hooked) {
  Session session;
  Samples x;
  // The row gives a reference to a view that only the call has, so the call gives a copy.
  static_assert(std::is_same_v<decltype(dispatch(advance_view, session, Cpu{}, x.i)), View<int>>);
  CHECK(dispatch(advance_view, session, Cpu{}, x.i).size == 0);
  CHECK(x.ints[0] == 7);
  const auto parts = dispatch(both, session, Cpu{}, x.i);
  static_assert(std::is_same_v<decltype(parts), const std::tuple<View<int>, std::size_t>>);
  CHECK((std::get<0>(parts).size == 1 && std::get<1>(parts) == 1));

  std::variant<View<float>, View<int>> held = View<int>{x.ints.data(), 5};
  CHECK(&dispatch(advance_view, session, Cpu{}, held) == &std::get<1>(held));
  CHECK(try_dispatch(advance_view, session, Cpu{}, held) == &std::get<1>(held));
  CHECK(std::get<1>(held).size == 3);
  held = View<float>{};
  CHECK(try_dispatch(advance_view, session, Cpu{}, held) == nullptr);

  dispatch(point, session, Cpu{}, x.d, x.f);
  CHECK(x.f.data == x.doubles.data());
}

TEST_CASE("a hook sees the row") {
  Hooked session;
  const Samples x;
  dispatch(add, session, Cpu{}, x.d, x.i);
  CHECK(session.log == std::vector<std::string>{"Add on Cpu: (View<double>, View<int>) -> double"});
}

TEST_CASE("a miss names what was given") {
  Plain session;
  Samples x;
  CHECK(test::error_of([&] { dispatch(same, session, Cpu{}, x.d, x.i); }) ==
        "no kernel for Same on Cpu with (View<double>, View<int>); the nearest rows are:\n"
        "  Same on Cpu: (View<int>, View<int>)\n"
        "  Same on Cpu: (View<double>, View<double>)\n"
        "  Same on Cpu: (View<float>, View<float>)");
  CHECK_THROWS_AS(dispatch(same, session, Cpu{}, x.d, x.i), dispatch_error);
  for (const int dtype : {3, -1}) {
    x.f.dtype = dtype;
    CHECK_ERROR("Scale on Cpu with (Tensor of index " + std::to_string(dtype) + ")",
                dispatch<void>(scale, session, Cpu{}, 2, x.f));
    CHECK_FALSE(try_dispatch(add, session, Cpu{}, x.i, x.f));
  }
}

struct Gpu {};
using Owner = std::unique_ptr<int>;
KERNTAB_OP(Name, name);
KERNTAB_OP(Convert, convert);

template <int N>
constexpr int give(auto& /*session*/, auto /*placement*/, const auto&... /*inputs*/) {
  return N;
}
inline int consume(auto& /*session*/, Cpu, Owner x) { return *x; }
template <class To>
constexpr To convert_to(auto& /*session*/, Cpu, auto x) {
  return static_cast<To>(x);
}
template <class T>
struct Unusable {
  static_assert(sizeof(T) == 0, "a row that no call can reach was compiled");
};
template <class T>
int never(auto& /*session*/, Cpu, T /*x*/) {
  return sizeof(Unusable<T>);
}

// clang-format off
KERNTAB_KERNELS(NameRows, Name,
  (Cpu, (mut<int>) -> int, runtime, give<1>),
  (Cpu, (int) -> int, runtime, give<2>),
  (Gpu, (int) -> int, runtime, give<3>),
  (Cpu, (vec<int>) -> int, runtime, give<4>),
  (Cpu, (Owner) -> int, runtime, consume),
  (Cpu, (char) -> int, runtime, never));
KERNTAB_KERNELS(Mine, Name, (Gpu, (int) -> int, runtime, give<5>));
KERNTAB_FAMILY(ConvertRows, Convert, ((From, Numbers), (To, Numbers)), (Cpu, (From) -> To, runtime, convert_to<To>));
// clang-format on

using Few = eager_session<registry<NameRows, ConvertRows>>;
static_assert(dispatch(name, Few{}, std::variant<Cpu, Gpu>(Gpu{}), 1) == 3);

TEST_CASE("it is the typed call at the types found") {
  Few session;
  std::variant<int, std::vector<int>, std::array<int, 1>, Owner> x = 1;
  CHECK(dispatch(name, session, Cpu{}, std::variant<int, long>(1)) == 2);
  std::variant<int, long> variable = 1;
  CHECK(dispatch(name, session, Cpu{}, variable) == 2);  // The plain row wins over `mut`.
  CHECK(dispatch(name, eager_session<overlay<Mine, NameRows>>{}, Gpu{}, variable) == 5);
  x = std::array{1};
  CHECK(dispatch(name, session, Cpu{}, std::move(x)) == 4);
  x = std::make_unique<int>(9);
  CHECK(dispatch(name, session, Cpu{}, std::move(x)) == 9);

  // A result chooses among rows that differ only in output.
  const std::variant<float, double> real = 2.5;
  CHECK(dispatch<int>(convert, session, Cpu{}, real) == 2);
  CHECK(dispatch<double>(convert, session, Cpu{}, real) == 2.5);
}

enum class Mode : unsigned char { fast = 3, exact = 9, other };
using Widths = values<64, 128>;
KERNTAB_OP(Attend, attend);
KERNTAB_OP(Encode, encode);

template <int Width, bool Causal, Mode M>
int attend_with(auto& /*session*/, Cpu, auto... /*inputs*/) {
  return Width * 100 + (Causal ? 10 : 0) + static_cast<int>(M);
}
template <int A, int B>
int encode_pair(auto& /*session*/, Cpu, auto /*a*/, auto /*b*/) {
  return A * 100 + B;
}
using Many = values<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17>;

// clang-format off
KERNTAB_FAMILY(AttendRows, Attend, ((D, Widths), (Causal, values<false, true>), (M, values<Mode::fast, Mode::exact>)),
  (Cpu, (D, Causal, M) -> int, runtime, attend_with<D::value, Causal::value, M::value>));
KERNTAB_FAMILY(EncodeRows, Encode, ((A, Many), (B, Many)) requires (A::value != B::value),
  (Cpu, (A, B) -> int, runtime, encode_pair<A::value, B::value>));
// clang-format on

TEST_CASE("numbers become types") {
  const auto call = [](auto width, bool causal, Mode mode) {
    return dispatch(attend, eager_session<AttendRows>{}, Cpu{}, up_to<64, 128>(width),
                    among<false, true>(causal), among<Mode::fast, Mode::exact>(mode));
  };
  CHECK(call(64, false, Mode::fast) == 6403);
  CHECK(call(std::size_t{65}, true, Mode::exact) == 12819);
  CHECK(call(-5, true, Mode::fast) == 6413);
  CHECK_ERROR("with (129, true, fast)", call(129, true, Mode::fast));
  CHECK_ERROR("with (64, false, 10)", call(1, false, Mode::other));
  CHECK_ERROR("with (4294967360, ", call((std::uint64_t{1} << 32U) + 64, true, Mode::fast));
  CHECK_ERROR("with (18446744073709551615, ", call(~std::uint64_t{0}, true, Mode::fast));
}

TEST_CASE("more rows than one switch has") {
  for (int a = -1; a != 19; ++a) {
    for (int b = -1; b != 19; ++b) {
      const bool has_row = a != b && a >= 0 && b >= 0 && a < 18 && b < 18;
      CHECK(try_dispatch(encode, eager_session<EncodeRows>{}, Cpu{}, among<Many>(a),
                         among<Many>(b)) == (has_row ? std::optional(a * 100 + b) : std::nullopt));
    }
  }
}

}  // namespace on_values
