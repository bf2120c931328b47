#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <kerntab/kerntab.hpp>

#include "support/check.hpp"
#include "support/values.hpp"

namespace test {
namespace {

using Session = linked_session<builtin>;

/// Something that only the mask of a fresh sharing of zero decides.
std::uint64_t fresh_mask(Session session = Session()) {
  return share(session, parties(), HostRing64Tensor(alice(), {0})).share(0, 0)(0);
}

TEST_CASE("any owner can share, and any role can be shown the secret") {
  Session session;
  const model secret{{2, 2}, {1, -2, 3, 0}};
  for (const char* const owner : {"alice", "bob", "carole", "dave"}) {
    const auto shared =
        share(session, parties(), io<HostRing128Tensor>::make(secret, HostPlacement(owner)));
    CHECK(read(shared).contents == secret);
    for (const char* const receiver : {"alice", "bob", "carole", "dave"}) {
      CHECK(read(reveal(session, HostPlacement(receiver), shared)) ==
            reading{secret, HostPlacement(receiver).describe()});
    }
  }
}

TEST_CASE("masks never repeat, unless a test seed says so") {
  Session session;
  const HostRing64Tensor x(alice(), {0});
  CHECK(share(session, parties(), x).share(0, 0) != share(session, parties(), x).share(0, 0));
  CHECK(fresh_mask() != fresh_mask(Session()));
  CHECK(fresh_mask(Session({.insecure_test_seed = 5})) ==
        fresh_mask(Session({.insecure_test_seed = 5})));
  CHECK(fresh_mask(Session({.insecure_test_seed = 5})) !=
        fresh_mask(Session({.insecure_test_seed = 6})));
}

TEST_CASE("masks differ between processes, and on both sides of a fork") {
  fresh_mask();  // The generator is now seeded, and the children inherit its state.
  int channel[2];
  REQUIRE(pipe(channel) == 0);
  std::uint64_t masks[2] = {};
  for (std::uint64_t& mask : masks) {
    const pid_t child = fork();
    if (child == 0) {
      mask = fresh_mask();
      _exit(write(channel[1], &mask, sizeof mask) == sizeof mask ? 0 : 1);
    }
    REQUIRE(::read(channel[0], &mask, sizeof mask) == sizeof mask);
    waitpid(child, nullptr, 0);
  }
  const std::uint64_t own = fresh_mask();
  CHECK(masks[0] != masks[1]);
  CHECK(masks[0] != own);
  CHECK(masks[1] != own);
  close(channel[0]);
  close(channel[1]);
}

/// For each bit of each share that a party holds, and of their sum: how many elements have it set.
template <class T>
std::vector<int> view_of(std::size_t party, const HostPlacement& owner, number secret,
                         std::uint64_t seed) {
  Session session({.insecure_test_seed = seed});
  const auto shared =
      share(session, parties(), io<T>::make({{10000}, std::vector<number>(10000, secret)}, owner));
  const model first = read(shared.share(party, 0)).contents;
  const model second = read(shared.share(party, 1)).contents;
  std::vector<int> counts;
  for (const int place : {0, 1, 31, 63, 127}) {
    int set[3] = {};
    for (std::size_t i = 0; i != first.values.size(); ++i) {
      const number held[] = {first.values[i], second.values[i],
                             io<T>::elements.wrap(wrapping_add(first.values[i], second.values[i]))};
      for (std::size_t k = 0; k != 3; ++k) set[k] += static_cast<int>((held[k] >> place) & 1);
    }
    counts.insert(counts.end(), set, set + 3);
  }
  return counts;
}

TEST_CASE_TEMPLATE("what a party holds does not depend on another's secret", T, HostBitTensor,
                   HostRing64Tensor, HostRing128Tensor) {
  for (const HostPlacement& owner : {bob(), dave()}) {
    for (std::size_t party = 0; party != 3; ++party) {
      if (parties().host(party) == owner) continue;
      const auto zeros = view_of<T>(party, owner, 0, 1);
      const auto ones = view_of<T>(party, owner, -1, 2);
      // The difference of two such counts has a standard deviation of 71.
      for (std::size_t i = 0; i != zeros.size(); ++i) CHECK(std::abs(zeros[i] - ones[i]) < 350);
    }
  }
}

TEST_CASE("a large mask, made on two threads, is one unbroken stream") {
  Session session;
  const HostSeed seed(alice(), {});
  const auto sample = [&](std::size_t count) {
    return sample_seeded.as<HostRing64Tensor>(session, alice(), std::nullopt,
                                              HostShape(alice(), {count}), seed);
  };
  const auto large = sample(600001);
  CHECK(large.slice(SliceInfo::numpy(":400000")) == sample(400000));
  const HostRing64Tensor x(dave(), large);
  CHECK(reveal(session, bob(), share(session, parties(), x)) == x);
}

TEST_CASE("shares stay with their placement") {
  Session session;
  const auto x = share(session, parties(), HostRing64Tensor(alice(), {1, 2}));
  const ReplicatedPlacement shuffled("bob", "alice", "carole");
  const ReplicatedPlacement successor("alice", "bob", "dave");
  CHECK_ERROR("shared on ReplicatedPlacement(alice, bob, carole)",
              index_axis(session, shuffled, 0, 0, x));
  CHECK_ERROR("shared on", add(session, successor, x, x));
  CHECK_ERROR("all three shares", identity(session, shuffled, x));
  CHECK(read(identity(session, successor, x)) == reading{{{2}, {1, 2}}, successor.describe()});
}

TEST_CASE("a role that leaves and comes back cannot join its old shares with its new ones") {
  Session session;
  const HostRing64Tensor x(dave(), {11});
  const auto first = share(session, parties(), x);
  const auto away = identity(session, ReplicatedPlacement("erin", "bob", "carole"), first);
  const auto back = identity(session, ReplicatedPlacement("erin", "alice", "carole"), away);
  CHECK(reveal(session, dave(), back) == x);
  CHECK(first.share(0, 0)(0) + first.share(0, 1)(0) + back.share(1, 1)(0) != 11);
}

TEST_CASE("a value mirrored elsewhere stays secret from the parties that share it") {
  Session session;
  const HostRing64Tensor x(dave(), {11});
  const auto shared =
      share(session, parties(), mirror(session, Mirrored3Placement("dave", "erin", "frank"), x));
  CHECK(reveal(session, dave(), shared) == x);
  for (std::size_t party = 0; party != 3; ++party)
    CHECK(shared.share(party, 0)(0) + shared.share(party, 1)(0) != 11);
}

TEST_CASE("an op on a host reveals no secret operand") {
  Session strict;
  const auto secret = io<ReplicatedFixed64Tensor>::make({{2}, {4, 8}});
  CHECK_ERROR("would reveal a secret operand", index_axis(strict, bob(), 0, 1, Tensor(secret)));
  CHECK(read(reveal(strict, bob(), Tensor(secret))).contents == model{{2}, {4, 8}});
  CHECK(shape_of(strict, bob(), Tensor(secret)).get<HostShape>().value() == extents{2});
}

}  // namespace
}  // namespace test
