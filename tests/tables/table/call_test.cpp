#include <array>
#include <boost/hana/define_struct.hpp>
#include <boost/hana/equal.hpp>
#include <kerntab/core.hpp>
#include <kerntab/table/reflection.hpp>
#include <memory>
#include <vector>

#include "support/check.hpp"

namespace {

using kerntab::has_kernel, kerntab::vec;

struct Cpu {};
using Owned = std::unique_ptr<int>;
using Floats = std::vector<float>;

struct Counted {
  int copies = 0;
  Counted() = default;
  Counted(const Counted& other) : copies(other.copies + 1) {}
  Counted(Counted&&) = default;
};

template <class T, int N>
struct Sized {
  int size = N;
};

KERNTAB_OP(Run, run);
KERNTAB_OP(Make, make, (std::array<int, 2>, extra), (int, scale));

template <class T>
T pass(auto& /*session*/, Cpu, T x) {
  return x;
}
constexpr int digits(auto& /*session*/, Cpu, std::same_as<int> auto... digit) {
  int number = 0;
  return ((number = number * 10 + digit), ..., number);
}
int count_after(auto& /*session*/, Cpu, char /*first*/, vec<int> rest) {
  return static_cast<int>(rest.size());
}
void bump(auto& session, Cpu, bool /*x*/) { ++session.bumps; }
template <class T, int N>
constexpr Sized<T, N> make_sized(auto& /*session*/, Cpu, const std::array<int, 2>& extra,
                                 int scale) {
  return {scale * N + extra[1]};
}

// clang-format off
KERNTAB_KERNELS(RunRows, Run,
  (Cpu, (Owned) -> Owned, runtime, pass),
  (Cpu, (Counted) -> Counted, concrete, pass),
  (Cpu, (Floats) -> Floats, hybrid, pass),
  (Cpu, (int) -> int, transparent, digits),
  (Cpu, (int, int, int, int, int, int, int) -> int, runtime, digits),
  (Cpu, (char, vec<int>) -> int, runtime, count_after),
  (Cpu, (bool) -> void, runtime, bump),
);
KERNTAB_KERNELS(MakeRows, Make,
  (Cpu, () -> Sized<int, 1>, runtime, make_sized<int, 1>),
  (Cpu, () -> Sized<int, 2>, runtime, make_sized<int, 2>)
);
// clang-format on

struct Shift {
  BOOST_HANA_DEFINE_STRUCT(Shift, (int, by));
};
struct shift_int {
  int operator()(auto& /*session*/, Cpu, int by, int x) const { return x << by; }
};
struct ShiftRows
    : kerntab::table<Shift, kerntab::row<Cpu, int(int), kerntab::kind::runtime, shift_int>> {};

struct Inner : kerntab::registry<RunRows, MakeRows> {};
struct Kernels : kerntab::registry<Inner, ShiftRows, RunRows, Inner> {};
struct Session : kerntab::eager_session<Kernels> {
  int bumps = 0;
};

// Argument-dependent lookup would prefer this to the table's kernel.
[[maybe_unused]] int digits(Session& /*session*/, Cpu, int /*x*/) { return -1; }

template <class... Inputs>
concept runs =
    requires(Session session, Inputs... inputs) { run(session, Cpu{}, std::move(inputs)...); };

static_assert(kerntab::verify<Session>());
static_assert(kerntab::rows<Kernels>.size() == 10, "a table reached twice counts once");
static_assert(has_kernel<Session, Run, Cpu, int> &&
              has_kernel<Session, Run, const Cpu&, const int&>);
static_assert(!has_kernel<Session, Run, Cpu, short> && !has_kernel<Session, Run, int, int>);
static_assert(!has_kernel<Session, Make, Cpu> &&
              kerntab::has_kernel_as<Session, Make, Sized<int, 2>, Cpu>);
static_assert(!has_kernel<kerntab::eager_session<Inner>, Shift, Cpu, int>,
              "the session carries the rows");
static_assert(runs<int> && !runs<short> && !runs<int, int>);
static_assert(std::is_invocable_r_v<int, decltype(run), Session&, Cpu, int>);
static_assert(!std::is_invocable_v<decltype(run), Session&, Cpu, short>);
static_assert(run(Session{}, Cpu{}, 1, 2, 3, 4, 5, 6, 7) == 1234567);
static_assert(make.as<Sized<int, 2>>(Session{}, Cpu{}, {0, 5}, 10).size == 25);

// Runs before main, in whatever order the linker chose.
const int early = run(Session{}, Cpu{}, 7);

TEST_CASE("a call works from a global's constructor, and reaches the table's own kernel") {
  CHECK(early == 7);
}

TEST_CASE("temporaries are moved and named values are left alone") {
  Session session;
  CHECK(*run(session, Cpu{}, std::make_unique<int>(4)) == 4);
  CHECK(run(session, Cpu{}, Counted{}).copies == 0);
  Counted named;
  CHECK(run(session, Cpu{}, named).copies == 1);
}

TEST_CASE("a container is a value where a row names it, and a variadic input elsewhere") {
  Session session;
  const int plain[] = {1, 2};
  CHECK(run(session, Cpu{}, Floats{1, 2}) == Floats{1, 2});
  CHECK(run(session, Cpu{}, 'a', std::vector{1, 2, 3}) == 3);
  CHECK(run(session, Cpu{}, 'a', std::array<int, 0>{}) == 0);
  CHECK(run(session, Cpu{}, 'a', plain) == 2);
  CHECK(run.as<int>(session, Cpu{}, 'a', std::span(plain)) == 2);
}

TEST_CASE("kernels receive the derived session") {
  Session session;
  run(session, Cpu{}, true);
  CHECK(session.bumps == 1);
}

TEST_CASE("an op is a Hana Struct, and any Hana Struct is an op") {
  CHECK(kerntab::op<Shift>{}(Session{}, Cpu{}, 3, 1) == 8);
  CHECK(boost::hana::equal(Make{{1, 2}, 3}, Make{{1, 2}, 3}));
  CHECK_FALSE(boost::hana::equal(Make{{1, 2}, 3}, Make{{1, 2}, 4}));
  std::string names;
  const Make attributes{};
  kerntab::for_each_field(attributes,
                          [&](std::string_view name, const auto&) { names.append(name) += ' '; });
  CHECK(names == "extra scale ");
}

}  // namespace
