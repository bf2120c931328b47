#pragma once

#include <cstddef>
#include <kerntab/ops/detail/declarations.hpp>
#include <kerntab/ops/detail/host_combine.hpp>
#include <kerntab/ops/per_party.hpp>
#include <kerntab/ops/random.hpp>
#include <kerntab/table/macros.hpp>

namespace kerntab {

namespace detail {

struct xor_cells {
  auto operator()(auto a, auto b) const { return a ^ b; }
};

struct and_cells {
  auto operator()(auto a, auto b) const { return a & b; }
};

/// One round. Party i works out z_i from the three products that it can see, hides it under its
/// part of a sharing of zero, and passes it to the party before it.
template <class Session, class Bits>
Replicated<Bits> replicated_and(Session& session, const ReplicatedPlacement& placement,
                                const Replicated<Bits>& x, const Replicated<Bits>& y) {
  require_placement(placement, x, y);
  // Key i is known to parties i and i - 1. Each mask is then used twice, and so they cancel.
  mask_source<Session, Bits> masks[] = {
      {session, placement.host(0)}, {session, placement.host(1)}, {session, placement.host(2)}};
  const Copies z(placement, [&](std::size_t party) {
    const HostPlacement host = placement.host(party);
    auto sum = bit_and(session, host, x.share(party, 0),
                       bit_xor(session, host, y.share(party, 0), y.share(party, 1)));
    sum = bit_xor(session, host, sum, bit_and(session, host, x.share(party, 1), y.share(party, 0)));
    const auto shape = shape_of(session, host, sum);
    for (const std::size_t key : {party, (party + 1) % 3})
      sum = bit_xor(session, host, sum, masks[key].draw(host, shape));
    return sum;
  });
  return {placement, [&](std::size_t party, std::size_t slot) {
            return slot == 0 ? z.copy(party)
                             : identity(session, placement.host(party), z.copy(party + 1));
          }};
}

}  // namespace detail

// clang-format off
KERNTAB_KERNELS(XorRows, Xor,
  (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, detail::host_combine<detail::xor_cells>),
  (ReplicatedPlacement, (ReplicatedBitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, per_share<Xor>),
);

KERNTAB_KERNELS(AndRows, And,
  (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, detail::host_combine<detail::and_cells>),
  (ReplicatedPlacement, (ReplicatedBitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, detail::replicated_and),
);
// clang-format on

}  // namespace kerntab
