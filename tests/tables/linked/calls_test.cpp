#include <kerntab/dynamic.hpp>
#include <kerntab/shard.hpp>

#include "linked/kernels.hpp"
#include "support/check.hpp"

namespace linking {
namespace {

static_assert(!kerntab::has_kernel<Logged, Bump, Cpu, char>);

// The build has three shards, which cut two of the tables.
static_assert(kerntab::rows<kerntab::shard<Kernels, 0, 3>>.size() == 3);
static_assert(kerntab::rows<kerntab::shard<Kernels, 2, 3>>.size() == 3);

TEST_CASE("a linked session takes every form of row, and its hook sees nested calls") {
  Logged session;
  CHECK(twice(session, Cpu{}, source.with({}).as<double>(session, Cpu{})) == 9);
  CHECK(session.ops == std::vector<std::string>{"Source", "Twice", "Bump", "Bump"});
  int x = 1;
  CHECK(&bump(session, Cpu{}, x, 5) == &x);
  CHECK(bump(session, Cpu{}, x, std::nullopt) == 7);
  CHECK(bump(session, Cpu{}, std::vector{4, 5, 6}) == std::tuple<int, std::size_t>(4, 3));
  Owned owned = std::make_unique<int>(1);
  CHECK_ERROR("pass it with std::move", bump(session, Cpu{}, owned));
  CHECK(*bump(session, Cpu{}, std::move(owned)) == 2);
}

TEST_CASE("the jump table of a linked session comes from its shards") {
  Logged session;
  const auto& kernels = kerntab::jump_table_of<Logged>;
  CHECK(kernels.size() == 9);
  CHECK(kernels.as<int>(session, Twice{}, Cpu{}, 1) == 3);
  CHECK(*kernels.as<Owned>(session, Bump{}, Cpu{}, std::make_unique<int>(4)) == 5);
  const auto& some = kerntab::jump_table_of<Logged, kerntab::only<Kernels, Twice, Cpu, double>>;
  CHECK(some.size() == 1);
  CHECK(some(session, Twice{}, Cpu{}, 0.5).get<double>() == 2.5);
}

TEST_CASE("a symbolic session can be linked too") {
  Recorder session;
  twice(session, Cpu{}, source.as<int>(session, Cpu{}, 1));
  REQUIRE(session.recorded().size() == 3);
  CHECK(to_string(*session.recorded()[2].row) == "Bump on Cpu: (int) -> int");
}

TEST_CASE("a value of another symbolic session is refused") {
  Recorder first;
  Recorder second;
  const auto own = source.as<int>(second, Cpu{}, 2);
  const auto foreign = source.as<int>(first, Cpu{}, 1);
  CHECK_ERROR("a value of another session", bump(second, Cpu{}, foreign));
  CHECK(second.recorded().size() == 1);

  Recorder copy = second;
  CHECK(bump(copy, Cpu{}, own).as_handle().id == 1);
  CHECK_ERROR("a value of another session", bump(copy, Cpu{}, bump(second, Cpu{}, own)));
}

}  // namespace
}  // namespace linking
