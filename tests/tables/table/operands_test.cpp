#include <array>
#include <boost/hana/define_struct.hpp>
#include <kerntab/core.hpp>
#include <kerntab/table/table_text.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "support/check.hpp"

namespace operands {

using kerntab::mut, kerntab::opt;

struct Cpu {};

KERNTAB_OP(Grow, grow);
KERNTAB_OP(Biased, biased);
KERNTAB_OP(Peek, peek);
KERNTAB_OP(Many, many, (std::tuple<int, int, int, int, int, int>, six));

constexpr int& grow_by(auto& /*session*/, Cpu, auto& x, int by) noexcept { return x += by; }
constexpr int grown(auto& /*session*/, Cpu, int x, int by) { return x + by; }
constexpr int add_bias(auto& /*session*/, Cpu, int x, const int* bias) {
  return bias != nullptr ? x + *bias : -x;
}
constexpr int pass_on(auto& session, Cpu cpu, long x, const int* bias) {
  return biased(session, cpu, static_cast<int>(x), bias);
}
constexpr int& pointee(auto& /*session*/, Cpu, int* x) { return *x; }
constexpr int& first_of(auto& /*session*/, Cpu, std::array<int, 1>* x) { return (*x)[0]; }
template <class... T>
constexpr std::tuple<T...> same(auto& /*session*/, Cpu, const std::tuple<T...>& six) {
  return six;
}

// clang-format off
KERNTAB_KERNELS(GrowRows, Grow, (Cpu, (mut<int>, int) -> int&, runtime, grow_by));
KERNTAB_KERNELS(CopyRows, Grow, (Cpu, (int, int) -> int, runtime, grown));
KERNTAB_KERNELS(BiasedRows, Biased,
  (Cpu, (int, opt<int>) -> int, runtime, add_bias),
  (Cpu, (long, opt<int>) -> int, runtime, pass_on),
);
KERNTAB_KERNELS(PeekRows, Peek,
  (Cpu, (int*) -> int&, runtime, pointee),
  (Cpu, (std::array<int, 1>*) -> const int&, runtime, first_of),
);
KERNTAB_KERNELS(ManyRows, Many,
  (Cpu, () -> std::tuple<int, int, int, int, int, int>, runtime, same<int, int, int, int, int, int>),
);
// clang-format on

using Session = kerntab::eager_session<kerntab::registry<GrowRows, BiasedRows, PeekRows, ManyRows>>;
static_assert(kerntab::verify<Session>());

static_assert([] {
  int x = 1;
  return &grow(Session{}, Cpu{}, x, 2) == &x && x == 3 && noexcept(grow(Session{}, Cpu{}, x, 2));
}());
static_assert([] {
  return biased(Session{}, Cpu{}, 1, 2) == 3 &&
         biased(Session{}, Cpu{}, 1, std::optional(2)) == 3 && biased(Session{}, Cpu{}, 1L, 2) == 3;
}());
static_assert(biased(Session{}, Cpu{}, 1, std::nullopt) == -1);
static_assert(biased(Session{}, Cpu{}, 1, std::optional<int>()) == -1);
static_assert(biased(Session{}, Cpu{}, 1L, std::nullopt) == -1);
static_assert(!kerntab::has_kernel<Session, Biased, Cpu, int, std::optional<long>>);
static_assert(std::get<5>(many(Session{}, Cpu{}, {1, 2, 3, 4, 5, 6})) == 6);

TEST_CASE("a reference output is the kernel's own reference") {
  int x = 0;
  std::array<int, 1> one{};
  CHECK(&peek(Session{}, Cpu{}, &x) == &x);
  CHECK(&peek.as<int&>(Session{}, Cpu{}, &x) == &x);
  static_assert(std::is_same_v<decltype(peek(Session{}, Cpu{}, &one)), const int&>);
  CHECK(&peek(Session{}, Cpu{}, &one) == one.data());
}

TEST_CASE("a row that names the types wins over one with mut or opt, which .as still reaches") {
  kerntab::eager_session<kerntab::registry<GrowRows, CopyRows>> session;
  int x = 1;
  CHECK(grow(session, Cpu{}, x, 2) == 3);
  CHECK(x == 1);
  grow.as<int&>(session, Cpu{}, x, 2);
  CHECK(x == 3);
}

namespace by_name {

KERNTAB_OP(Affine, affine, (int, scale) = 2, (int, shift) = -1);
KERNTAB_OP(Pad, pad, (std::string, mode), (std::vector<int>, widths) = {1, 2, 3},
           (std::optional<int>, fill), (std::map<int, int>, extra) = {{4, 5}});

struct Scale {
  int factor = 10;
  using kerntab_fields = kerntab::fields<kerntab::defaulted_field<"factor", &Scale::factor>>;
};
struct Shift {
  BOOST_HANA_DEFINE_STRUCT(Shift, (int, by));
};

template <class Out>
constexpr Out apply(auto& /*session*/, Cpu, int scale, int shift, Out x) noexcept {
  return scale * x + shift;
}
std::string describe(auto& /*session*/, Cpu, const std::string& mode,
                     const std::vector<int>& widths, std::optional<int> fill,
                     const std::map<int, int>& extra) {
  return mode + std::to_string(widths.back()) + std::to_string(fill.value_or(0) + extra.at(4));
}
constexpr int times(auto& /*session*/, Cpu, int factor, int x) { return factor * x; }

// clang-format off
KERNTAB_FAMILY(AffineRows, Affine, ((T, kerntab::types<int, long>)), (Cpu, (T) -> T, runtime, apply<T>));
KERNTAB_KERNELS(PadRows, Pad, (Cpu, () -> std::string, runtime, describe));
KERNTAB_KERNELS(ScaleRows, Scale, (Cpu, (int) -> int, runtime, times));
KERNTAB_KERNELS(ShiftRows, Shift, (Cpu, (int) -> int, runtime, times));
// clang-format on

using Session =
    kerntab::eager_session<kerntab::registry<AffineRows, PadRows, ScaleRows, ShiftRows>>;

static_assert(affine(Session{}, Cpu{}, 3, 0, 10) == 30);
static_assert(affine.with({})(Session{}, Cpu{}, 10) == 19);
static_assert(affine.with({.shift = 5})(Session{}, Cpu{}, 10) == 25);
static_assert(affine.with({.scale = 1}).as<long>(Session{}, Cpu{}, 10L) == 9);
static_assert(affine.with(Affine{.shift = 0})(Session{}, Cpu{}, 10) == 20);
static_assert(noexcept(affine.with({})(Session{}, Cpu{}, 10)));
static_assert(!std::is_invocable_v<decltype(affine), Session&, Cpu, int>);
static_assert(!std::is_invocable_v<decltype(affine.with({})), Session&, Cpu, char>);
static_assert(kerntab::op<Scale>::with({})(Session{}, Cpu{}, 2) == 20);
static_assert(kerntab::op<Shift>::with({.by = 4})(Session{}, Cpu{}, 2) == 8);

TEST_CASE("defaults and types may hold commas, and an optional attribute may be left out") {
  CHECK(pad.with({.mode = "edge"})(Session{}, Cpu{}) == "edge35");
  CHECK(pad.with({.mode = "wrap", .widths = {7}, .fill = 1})(Session{}, Cpu{}) == "wrap76");
}

TEST_CASE("a table file made from a registry has its defaults") {
  const std::string text = kerntab::table_text<Session::kernels>();
  CHECK(test::mentions(text, "\tscale: i32 = 2, shift: i32 = -1\t"));
  CHECK(test::mentions(text, "\tmode: String, widths: Vec<i32> = [1, 2, 3], fill: Option<i32>, "));
}

using Widths =
    std::tuple<long, unsigned long, short, unsigned short, long long, unsigned long long>;
KERNTAB_OP(Widen, widen, (Widths, widths));
int widened(auto& /*session*/, Cpu, const Widths& /*widths*/) { return 0; }
// clang-format off
KERNTAB_KERNELS(WidenRows, Widen, (Cpu, () -> int, runtime, widened));
// clang-format on

TEST_CASE("a table file spells integers alike with either compiler") {
  CHECK(test::mentions(
      kerntab::table_text<kerntab::registry<WidenRows>>(),
      "<long, unsigned long, short, unsigned short, long long, unsigned long long>"));
}

}  // namespace by_name

namespace lossless {

// None of these loses a value, though each has a narrower overload or parameter in sight.
KERNTAB_OP(Show, show);
int overloaded(auto& /*session*/, Cpu, bool /*x*/) { return 0; }
int overloaded(auto& /*session*/, Cpu, std::integral auto /*x*/) { return 1; }
int overloaded(auto& /*session*/, Cpu, double /*x*/) { return 2; }
int real(auto& /*session*/, Cpu, double /*x*/) { return 3; }
auto generic(auto& /*session*/, Cpu, auto x) { return static_cast<int>(x * 2); }

// clang-format off
KERNTAB_KERNELS(Rows, Show,
  (Cpu, (long) -> int, runtime, overloaded),
  (Cpu, (float) -> int, runtime, overloaded),
  (Cpu, (int) -> int, runtime, real),
  (Cpu, (double) -> int, runtime, generic),
);
// clang-format on
static_assert(kerntab::verify<kerntab::eager_session<Rows>>());

}  // namespace lossless
}  // namespace operands
