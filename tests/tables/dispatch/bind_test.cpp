#include <vector>

#include "columns.hpp"
#include "support/check.hpp"

namespace columns {
namespace {

using enum Dtype;
using doctest::Contains;
using Batch = std::vector<Column>;

std::optional<int> widening(Dtype from, Dtype to) {
  if (from == timestamp || to == timestamp || from > to) return std::nullopt;
  return static_cast<int>(to) - static_cast<int>(from);
}

std::vector<Dtype> inputs_of(const Functions::function& bound) {
  return {bound.inputs().begin(), bound.inputs().end()};
}

TEST_CASE("bind and dispatch agree on every pair of keys") {
  Session session;
  for (const Dtype a : {int32, int64, timestamp, float64, list}) {
    for (const Dtype b : {int32, int64, timestamp, float64, list}) {
      const Batch batch{{a, 2}, {b, 3}};
      const auto stored = [](Dtype one) { return one == timestamp ? int64 : one; };
      const bool has_row = stored(a) == stored(b) && a != list;
      const auto bound = Functions::try_bind("Add", Cpu{}, {a, b});
      REQUIRE(bound.has_value() == has_row);
      CHECK(kerntab::why_not(add, session, Cpu{}, batch[0], batch[1]).empty() == has_row);
      CHECK(Functions::why_not(add, Cpu{}, {a, b}).empty() == has_row);
      if (!bound) continue;
      CHECK((*bound)(session, batch).value == 5);
      CHECK(kerntab::dispatch<Column>(add, session, Cpu{}, batch[0], batch[1]).value == 5);
      CHECK(bound->output() == stored(a));
      CHECK(inputs_of(*bound) == std::vector{a, b});
    }
  }
}

TEST_CASE("a bound function knows its row, and the names outlive it") {
  const kerntab::row_info info =
      Functions::bind("Scale", Cpu{}, {float64}, {.attributes = {{"factor", 1}}}).info();
  CHECK(to_string(info) == "Scale on Cpu: (Real) -> Real");
  CHECK(info.kernel == "times");
  CHECK(info.file.ends_with("columns.hpp"));
  CHECK_FALSE(Functions::bind("is_null", Cpu{}, {float64}).output());
}

TEST_CASE("a miss takes the row that the cheapest casts reach") {
  const Functions::options casts{.cast_cost = widening};
  CHECK(inputs_of(Functions::bind("Add", Cpu{}, {int32, int64}, casts)) ==
        std::vector{int64, int64});
  CHECK(inputs_of(Functions::bind("Add", Cpu{}, {int32, float64}, casts)) ==
        std::vector{float64, float64});
  CHECK(inputs_of(Functions::bind("Add", Cpu{}, {int32, int32}, casts)) ==
        std::vector{int32, int32});
  CHECK(inputs_of(Functions::bind("Add", Cpu{}, {int32, int32},
                                  {.output = float64, .cast_cost = widening})) ==
        std::vector{float64, float64});
  CHECK(inputs_of(Functions::bind("Sum", Cpu{}, {int32, int64, float64}, casts)) ==
        std::vector{float64, float64, float64});
  CHECK_FALSE(Functions::try_bind("Add", Cpu{}, {timestamp, float64}, casts));
  CHECK(Functions::why_not("Mix", Cpu{}, {int32, int32}, casts) ==
        "several rows are equally good for Mix on Cpu with (View<int> (Column of key 7), View<int> "
        "(Column of key 7)); the nearest rows are:\n"
        "  Mix on Cpu: (Int, Real) -> Column\n  Mix on Cpu: (Real, Int) -> Column");
}

TEST_CASE("the best placement that has the row takes it, after casts too") {
  const kerntab::best_of<Fast, Cpu> best;
  CHECK(Functions::bind("Add", best, {int32, float64}, {.cast_cost = widening})(
            Session{}, {{float64, 1}, {float64, 2}})
            .by == "fast");
  CHECK(Functions::bind("Add", best, {int32, int32}).info().placement == "Cpu");
}

TEST_CASE("the output chooses among rows") {
  const Column made =
      Functions::bind("Cast", Cpu{}, {float64}, {.output = int32})(Session{}, {{float64, 2.5}});
  CHECK(made.dtype == int32);
  CHECK(made.value == 2);
  CHECK_SAYS("choose one with .output", Functions::why_not("Cast", Cpu{}, {float64}));
  CHECK_SAYS("-> Column of key 25", Functions::why_not("Cast", Cpu{}, {float64}, {.output = list}));
}

TEST_CASE("attributes come by name or with the op") {
  const Batch batch{{float64, 4}};
  CHECK(Functions::bind("Scale", Cpu{}, {float64},
                        {.attributes = {{"factor", 2.0}, {"offset", 1}}})(Session{}, batch)
            .value == 9);
  CHECK(Functions::bind(scale, Cpu{}, {float64}, {.attributes = {{"factor", 3}}})(Session{}, batch)
            .value == 12);
  CHECK(Functions::bind(scale.with({.factor = 2}), Cpu{}, {float64})(Session{}, batch).value == 8);
  CHECK_SAYS("'factor' has no default", Functions::why_not("Scale", Cpu{}, {float64}));
  CHECK(Functions::why_not("Scale", Cpu{}, {float64}, {.attributes = {{"by", 2.0}}}) ==
        "Scale has no attribute 'by'; it has factor, offset");
  CHECK(Functions::why_not("Add", Cpu{}, {int32, int32}, {.attributes = {{"by", 2.0}}}) ==
        "Add has no attribute 'by'");
  CHECK_SAYS("given twice",
             Functions::why_not(Scale{2}, Cpu{}, {float64}, {.attributes = {{"factor", 2.0}}}));
}

TEST_CASE("a list of one dtype serves a vec, and a row on the column itself is the default") {
  Session session;
  const auto run = [&](std::string_view name, const Batch& batch) {
    std::vector<Dtype> keys;
    for (const Column& one : batch) keys.push_back(one.dtype);
    return Functions::bind(name, Cpu{}, keys)(session, batch);
  };
  const Batch three{{int32, 1}, {int32, 2}, {int32, 4}};
  CHECK(run("Sum", three).value == 7);
  CHECK(kerntab::dispatch(sum, session, Cpu{}, three).value == 7);
  CHECK(run("Sum", {{int32, 1}, {int32, 2}}).by == "list");
  CHECK(run("Sum", {{float64, 1}, {float64, 2}}).by == "pair");
  CHECK(run("Sum", {{float64, 1}, {int32, 2}}).by == "default");
  CHECK_THROWS_AS(run("Sum", {{int32, 1}, {int32, 2}, {float64, 2}}), kerntab::dispatch_error);
  CHECK_SAYS("mixed", kerntab::why_not(sum, session, Cpu{}, Batch{{int32, 1}, {float64, 2}}));
  for (const Dtype dtype : {int32, float64, list}) {
    const std::string expected = dtype == float64 ? "real" : "default";
    CHECK(run("is_null", {{dtype, 0}}).by == expected);
    CHECK(kerntab::dispatch(is_null, session, Cpu{}, Column{dtype, 0}).by == expected);
  }
}

TEST_CASE("a mut input needs a batch that is not const") {
  const auto bound = Functions::bind("Clear", Cpu{}, {int32});
  Batch batch{{int32, 5}};
  CHECK_THROWS_WITH(bound(Session{}, std::as_const(batch)), Contains("a const batch"));
  CHECK(batch[0].value == 5);
  bound(Session{}, batch);
  CHECK(batch[0].value == 0);
}

TEST_CASE("each mistake names what was given and the nearest rows") {
  const std::string unknown = Functions::why_not("add", Cpu{}, {int32, int32});
  CHECK_SAYS("no kernel for add on Cpu", unknown);
  CHECK_SAYS("no op has that name; the nearest rows are:\n  Add on Cpu", unknown);
  CHECK_SAYS("Mix on Cpu with (); the nearest rows are:\n  Mix on Cpu: (Int, Real)",
             Functions::why_not("Mix", Cpu{}, {}));
  CHECK_SAYS("(Int) -> std::string (left out, since its output does not convert",
             Functions::why_not("Add", Cpu{}, {int32}));
  using Text = kerntab::functions<kerntab::eager_session<OtherAddRows>, Column>;
  CHECK_SAYS("left out, since std::string is not an alternative of Column",
             Text::why_not("Add", Cpu{}, {int32, int32}));

  const auto bound = Functions::bind("Add", Cpu{}, {int64, int64});
  CHECK_THROWS_WITH_AS(bound(Session{}, {{int64, 1}, {timestamp, 2}}),
                       Contains("of key 18)) does not fit"), kerntab::dispatch_error);
  CHECK_THROWS_AS(bound(Session{}, {{int64, 1}}), kerntab::dispatch_error);
  const auto three = Functions::bind("Sum", Cpu{}, {int32, int32, int32});
  CHECK_THROWS_AS(three(Session{}, {{int32, 1}, {int32, 1}}), kerntab::dispatch_error);
  CHECK_THROWS_AS(three(Session{}, {{int32, 1}, {int32, 1}, {int64, 1}}), kerntab::dispatch_error);
}

}  // namespace
}  // namespace columns
