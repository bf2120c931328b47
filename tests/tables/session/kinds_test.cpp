#include <kerntab/core.hpp>
#include <kerntab/session/symbolic.hpp>

#include "support/check.hpp"

namespace {

using kerntab::symbolic, kerntab::vec;

struct Cpu {};
struct Leaf {
  int number;
};
template <class T>
struct Pair {
  template <template <class> class Part>
  using rebind = Pair<Part<T>>;
  T first, second;
};
using Leaves = Pair<Leaf>;

KERNTAB_OP(Source, source, (int, number));
KERNTAB_OP(Plus, plus);
KERNTAB_OP(Twice, twice);

template <class T>
T make(auto& /*session*/, Cpu, int number) {
  return {number};
}
Leaves make_pair(auto& /*session*/, Cpu, int number) { return {{number}, {number}}; }
Leaf plus_leaves(auto& /*session*/, Cpu, const Leaf& x, const Leaf& y) {
  return {x.number + y.number};
}
template <class T>
Pair<T> plus_pairs(auto& session, Cpu cpu, const Pair<T>& x, const Pair<T>& y) {
  return {plus(session, cpu, x.first, y.first), plus(session, cpu, x.second, y.second)};
}
template <class T>
Pair<T> plus_mixed(auto& session, Cpu cpu, const T& x, const Pair<T>& y) {
  return {plus(session, cpu, x, y.first), y.second};
}
template <class T>
T plus_firsts(auto& session, Cpu cpu, vec<Pair<T>> items) {
  return plus(session, cpu, items.front().first, items.back().first);
}
auto double_it(auto& session, Cpu cpu, const auto& x) { return plus(session, cpu, x, x); }

// clang-format off
KERNTAB_KERNELS(SourceRows, Source,
  (Cpu, () -> Leaf, runtime, make<Leaf>),
  (Cpu, () -> Leaves, runtime, make_pair),
);
KERNTAB_KERNELS(PlusRows, Plus,
  (Cpu, (Leaf, Leaf) -> Leaf, runtime, plus_leaves),
  (Cpu, (Leaves, Leaves) -> Leaves, concrete, plus_pairs),
  (Cpu, (Leaf, Leaves) -> Leaves, hybrid, plus_mixed),
  (Cpu, (vec<Leaves>) -> Leaf, concrete, plus_firsts),
);
KERNTAB_KERNELS(TwiceRows, Twice,
  (Cpu, (Leaves) -> Leaves, transparent, double_it),
);
// clang-format on

struct Kernels : kerntab::registry<SourceRows, PlusRows, TwiceRows> {};
static_assert(kerntab::verify<kerntab::symbolic_session<Kernels>>());

struct tracing {
  kerntab::symbolic_session<Kernels> session;
  symbolic<Leaf> leaf = source.as<Leaf>(session, Cpu{}, 1);
  symbolic<Leaves> opaque = source.as<Leaves>(session, Cpu{}, 2);
  symbolic<Leaves> open = Pair<symbolic<Leaf>>{leaf, leaf};

  /// The output type of each op recorded after those above.
  [[nodiscard]] std::string trace() const {
    std::string text;
    for (const auto& step : session.recorded().subspan(2))
      text.append(step.row->op).append(":").append(step.row->output) += ' ';
    return text;
  }
};

TEST_CASE_FIXTURE(tracing, "runtime: always recorded") {
  CHECK(plus(session, Cpu{}, leaf, leaf).as_handle().id == 2);
  CHECK(trace() == "Plus:Leaf ");
  CHECK(session.recorded()[2].inputs == std::vector(2, leaf.as_handle()));
  CHECK(std::any_cast<Source>(session.recorded()[1].attributes).number == 2);
}

TEST_CASE_FIXTURE(tracing,
                  "concrete: runs on structures, is recorded on handles, and refuses a mix") {
  CHECK_FALSE(plus(session, Cpu{}, open, open).is_handle());
  CHECK(plus(session, Cpu{}, opaque, opaque).is_handle());
  CHECK_ERROR("Plus on Cpu with (Leaves, Leaves): this concrete row",
              plus(session, Cpu{}, open, opaque));
  CHECK(trace() == "Plus:Leaf Plus:Leaf Plus:Leaves ");
}

TEST_CASE_FIXTURE(tracing, "concrete and variadic") {
  plus(session, Cpu{}, std::vector{open, open});
  plus(session, Cpu{}, std::vector{opaque, opaque, opaque});
  CHECK_ERROR("not all of them are handles", plus(session, Cpu{}, std::vector{open, opaque}));
  CHECK(session.recorded()[2].inputs.size() == 2);
  CHECK(session.recorded()[3].inputs.size() == 3);
}

TEST_CASE_FIXTURE(tracing, "hybrid: opens only what its kernel asks for") {
  plus(session, Cpu{}, leaf, open);
  plus(session, Cpu{}, leaf, opaque);
  CHECK(trace() == "Plus:Leaf Plus:Leaves ");
}

TEST_CASE_FIXTURE(tracing, "transparent: always runs") {
  twice(session, Cpu{}, opaque);
  twice(session, Cpu{}, open);
  CHECK(trace() == "Plus:Leaves Plus:Leaf Plus:Leaf ");
}

TEST_CASE("an eager session runs every kind") {
  kerntab::eager_session<Kernels> session;
  const Leaves x = twice(session, Cpu{}, source.as<Leaves>(session, Cpu{}, 3));
  CHECK(plus(session, Cpu{}, Leaf{1}, x).first.number == 7);
  CHECK(plus(session, Cpu{}, std::array{x, x}).number == 12);
}

}  // namespace
