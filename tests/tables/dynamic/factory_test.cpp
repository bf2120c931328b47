#include "dynamic/toys.hpp"

namespace toys {
namespace {

struct Strategy {
  Strategy(Owned weight, int& built) : held(std::move(weight)) { ++built; }
  virtual ~Strategy() = default;
  [[nodiscard]] virtual int id() const = 0;
  Owned held;
};

template <int Id>
struct Nth : Strategy {
  using Strategy::Strategy;
  [[nodiscard]] int id() const override { return Id; }
};

using Strategies =
    factory<Strategy(Owned, int&), backends<"torch", "avg_torch">,
            product<"fed_avg", "torch", Nth<1>>, product<"fed_avg", "avg_torch", Nth<2>>>;

TEST_CASE("arguments are forwarded, with names known early or late") {
  int built = 0;
  const Nth<2> early = Strategies::make<"fed_avg", "avg_torch">(std::make_unique<int>(5), built);
  const auto late = Strategies().make("fed_avg", "torch", std::make_unique<int>(6), built);
  CHECK(*early.held == 5);
  CHECK(*late->held == 6);
  CHECK(late->id() == 1);
  CHECK(built == 2);
}

TEST_CASE("each way to go wrong is its own error") {
  Strategies strategies;
  int built = 0;
  CHECK_FAULT(empty_name, "empty", strategies.add<Nth<3>>("", "torch"));
  CHECK_FAULT(empty_name, "empty", strategies.make("", "torch", nullptr, built));
  CHECK_FAULT(unknown_backend, "('x', 'jax') is not one of (torch, avg_torch)",
              strategies.add<Nth<3>>("x", "jax"));
  CHECK_FAULT(unknown_backend, "not one of", strategies.make("fed_avg", "", nullptr, built));
  CHECK_FAULT(duplicate, "('fed_avg', 'torch')", strategies.add<Nth<3>>("fed_avg", "torch"));
  CHECK_FAULT(not_found, "('fed', 'avg_torch')",
              strategies.make("fed", "avg_torch", nullptr, built));
  const registration added = strategies.add<Nth<3>>("fed", "avg_torch");
  CHECK(strategies.make("fed", "avg_torch", nullptr, built)->id() == 3);
}

}  // namespace
}  // namespace toys
