#include <kerntab/core.hpp>
#include <memory>
#include <string>
#include <vector>

#include "support/check.hpp"

namespace hooks {

struct Cpu {
  int core = 0;
};
struct Named {
  [[nodiscard]] static std::string describe() { return "the named one"; }
};

KERNTAB_OP(Scale, scale, (int, factor) = 2);
KERNTAB_OP(Twice, twice);
KERNTAB_OP(Keep, keep);

constexpr int times(auto& /*session*/, const auto& /*placement*/, int factor, int x) noexcept {
  return factor * x;
}
constexpr int scale_twice(auto& session, Cpu cpu, int x) {
  return scale(session, cpu, 3, scale.with({})(session, cpu, x));
}
std::unique_ptr<int> hand_back(auto& /*session*/, Cpu, std::unique_ptr<int> x) { return x; }
int& change(auto& /*session*/, Cpu, int& x, const int* by) { return x += by != nullptr ? *by : 1; }
void nothing(auto& /*session*/, Cpu) {}

// clang-format off
KERNTAB_FAMILY(ScaleRows, Scale, ((P, kerntab::types<Cpu, Named>)), (P, (int) -> int, runtime, times));
KERNTAB_KERNELS(TwiceRows, Twice, (Cpu, (int) -> int, runtime, scale_twice));
KERNTAB_KERNELS(KeepRows, Keep,
  (Cpu, (std::unique_ptr<int>) -> std::unique_ptr<int>, runtime, hand_back),
  (Cpu, (kerntab::mut<int>, kerntab::opt<int>) -> int&, runtime, change),
  (Cpu, () -> void, runtime, nothing),
);
// clang-format on

using Plain = kerntab::eager_session<kerntab::registry<ScaleRows, TwiceRows, KeepRows>>;

struct Counting {
  int calls = 0;

  template <class Call>
  constexpr decltype(auto) around_call(Call&& call) {
    ++calls;
    return call();
  }
};
struct Mixed : Plain, Counting {};
struct Final final : Plain, Counting {};

template <class Session>
constexpr int calls_in_twice() {
  Session session;
  return twice(session, Cpu{}, 1) == 6 ? session.calls : -1;
}
static_assert(calls_in_twice<Mixed>() == 3 && calls_in_twice<Final>() == 3);
static_assert(noexcept(scale(Plain{}, Named{}, 1, 1)) && !noexcept(scale(Mixed{}, Cpu{}, 1, 1)));

TEST_CASE("a hook passes on moved, changed and absent operands, and every kind of result") {
  Mixed session;
  int x = 1;
  CHECK(*keep(session, Cpu{}, std::make_unique<int>(4)) == 4);
  CHECK(&keep(session, Cpu{}, x, std::nullopt) == &x);
  keep(session, Cpu{});
  CHECK(x == 2);
  CHECK(session.calls == 3);
}

struct Watching : Plain {
  std::vector<std::string> seen;

  template <class Call>
  decltype(auto) around_call(Call&& call) {
    seen.push_back(to_string(call.info()));
    if constexpr (std::is_same_v<typename Call::op, Scale>) {
      const auto [x] = call.inputs();
      if (x < 0) throw kerntab::error("negative");
      if constexpr (std::is_same_v<typename Call::row::placement, Cpu>) {
        if (call.placement().core == 9) return call.attributes().factor + x;
      }
    }
    return call();
  }
};

TEST_CASE(
    "a hook sees the row, the placement, the attributes and the inputs, and may skip the kernel") {
  Watching session;
  CHECK(twice(session, Cpu{9}, 10) == 15);
  CHECK(session.seen == std::vector<std::string>{"Twice on Cpu: (int) -> int",
                                                 "Scale on Cpu: (int) -> int",
                                                 "Scale on Cpu: (int) -> int"});
  CHECK_ERROR("Scale on the named one with (int): negative", scale(session, Named{}, 1, -1));
}

}  // namespace hooks
