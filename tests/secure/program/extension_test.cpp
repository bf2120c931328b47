// A user's ops, types and placements trace, print, parse and run with no code but their rows.

#include <kerntab/program.hpp>

#include "support/check.hpp"

namespace shop {

using namespace kerntab;

struct Till {
  int lane;
  using kerntab_fields = fields<field<"lane", &Till::lane>>;
};
enum class Rounding : unsigned char { down, up };
struct Discount {
  double share;
  std::optional<std::string> code;
  using kerntab_fields = fields<field<"share", &Discount::share>, field<"code", &Discount::code>>;
};

KERNTAB_OP(Price, price, (std::vector<Discount>, discounts), (Rounding, rounding), (bool, taxed));

/// Counts how many are alive at once.
struct Money {
  double amount;
  std::shared_ptr<int> alive;
};
inline long most_alive = 0;

Money priced(auto& /*session*/, Till till, const std::vector<Discount>& discounts,
             Rounding rounding, bool taxed, Money x) {
  most_alive = std::max(most_alive, x.alive.use_count());
  for (const Discount& one : discounts) x.amount *= 1 - one.share;
  x.amount += till.lane + (taxed ? 100 : 0) + (rounding == Rounding::up ? 1000 : 0);
  return x;
}

// clang-format off
KERNTAB_KERNELS(PriceRows, Price, (Till, (Money) -> Money, runtime, priced));
KERNTAB_KERNELS(MoneyInputRows, Input, (Till, () -> Money, runtime, read_input<Money>));
KERNTAB_KERNELS(MoneyOutputRows, Output, (Till, (Money) -> Money, runtime, write_output));
// clang-format on

struct Kernels : registry<PriceRows, MoneyInputRows, MoneyOutputRows> {};

void checkout(auto& session, int rounds) {
  auto x = input.as<Money>(session, Till{1}, "x");
  for (int i = 0; i != rounds; ++i)
    x = price(session, Till{2}, {{0.5, "a \"b\""}, {0.25, {}}}, Rounding::up, true, x);
  output(session, Till{1}, "y", x);
}

program_session<Kernels> session_with_input() {
  program_session<Kernels> session;
  session.inputs["x"] = Money{80, std::make_shared<int>()};
  return session;
}

TEST_CASE("one function runs eagerly and as a program") {
  tracing_session<Kernels> tracer;
  checkout(tracer, 1);
  const std::string text = to_string(tracer.traced());
  CHECK(test::mentions(
      text,
      R"(op_1 = Price{discounts = [{share = 0.5, code = "a \"b\""}, {share = 0.25}], rounding = 1, taxed = true}: (Money) -> Money (op_0) @Till{lane = 2})"));
  const program read_back = parse_program<Kernels>(text);
  CHECK(to_string(read_back) == text);
  check_program<Kernels>(read_back);

  auto session = session_with_input();
  checkout(session, 1);
  run_program(read_back, session);
  run_program(add_networking(lower<Kernels>(read_back).lowered), session);
  REQUIRE(session.results.size() == 3);
  for (const program_result& result : session.results)
    CHECK(result.value.get<Money>().amount == 1132);
}

TEST_CASE("each value is freed after its last use") {
  tracing_session<Kernels> tracer;
  checkout(tracer, 100);
  auto session = session_with_input();
  most_alive = 0;
  run_program(tracer.traced(), session);
  CHECK(most_alive == 3);  // The session's input, the last value, and the kernel's copy of it.
}

}  // namespace shop
