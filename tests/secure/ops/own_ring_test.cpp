// The built-in sharing kernels find a user's rows.

#include <kerntab/kerntab.hpp>

#include "support/check.hpp"

namespace clock_face {

using namespace kerntab;

/// A number modulo 256.
struct Byte {
  HostPlacement host;
  std::uint8_t number;
  [[nodiscard]] HostPlacement placement() const { return host; }
};

HostShape byte_shape(auto& /*session*/, const HostPlacement& host, const Byte& /*x*/) {
  return {host, {}};
}
Byte moved(auto& /*session*/, const HostPlacement& host, const Byte& x) { return {host, x.number}; }
Byte filled(auto& /*session*/, const HostPlacement& host, const ring_scalar& scalar,
            const HostShape& /*shape*/) {
  return {host, static_cast<std::uint8_t>(scalar.value)};
}
Byte sampled(auto& /*session*/, const HostPlacement& host, const auto& /*max_value*/,
             const HostShape& /*shape*/, const HostSeed& seed) {
  return {host, seed.value()[0]};
}
template <int Sign>
Byte summed(auto& /*session*/, const HostPlacement& host, const Byte& x, const Byte& y) {
  return {host, static_cast<std::uint8_t>(x.number + Sign * y.number)};
}

// clang-format off
KERNTAB_KERNELS(Shapes, ShapeOp, (HostPlacement, (Byte) -> HostShape, runtime, byte_shape));
KERNTAB_KERNELS(Moves, Identity, (HostPlacement, (Byte) -> Byte, runtime, moved));
KERNTAB_KERNELS(Fills, Fill, (HostPlacement, (HostShape) -> Byte, runtime, filled));
KERNTAB_KERNELS(Samples, SampleSeeded, (HostPlacement, (HostShape, HostSeed) -> Byte, runtime, sampled));
KERNTAB_KERNELS(Differences, Sub, (HostPlacement, (Byte, Byte) -> Byte, runtime, summed<-1>));
KERNTAB_KERNELS(Sums, Add,
  (HostPlacement, (Byte, Byte) -> Byte, runtime, summed<1>),
  (ReplicatedPlacement, (Replicated<Byte>, Replicated<Byte>) -> Replicated<Byte>, concrete, per_share<Add>),
);
KERNTAB_KERNELS(Shares, Share, (ReplicatedPlacement, (Byte) -> Replicated<Byte>, hybrid, split_into_shares));
KERNTAB_KERNELS(Reveals, Reveal, (HostPlacement, (Replicated<Byte>) -> Byte, hybrid, join_shares));
// clang-format on

struct Kernels
    : registry<builtin, Shapes, Moves, Fills, Samples, Differences, Sums, Shares, Reveals> {};

TEST_CASE("a user's ring is shared, added and revealed") {
  eager_session<Kernels> session;
  const ReplicatedPlacement parties("alice", "bob", "carole");
  const auto x = share(session, parties, Byte{HostPlacement("bob"), 200});
  const auto y = share(session, parties, Byte{HostPlacement("dave"), 100});
  CHECK(reveal(session, HostPlacement("carole"), add(session, parties, x, y)).number == 44);
}

}  // namespace clock_face
