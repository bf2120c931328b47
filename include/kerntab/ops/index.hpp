#pragma once

#include <cstddef>
#include <kerntab/ops/index_axis.hpp>
#include <kerntab/table/macros.hpp>

namespace kerntab {

/// One bit of each number in a bit array. It is not called `index`, which POSIX has taken.
KERNTAB_OP(Index, index_bit, (std::size_t, index));

namespace detail {

template <class Bits, std::size_t Length>
Bits bit_array_index(auto& session, const auto& placement, std::size_t index,
                     const BitArray<Bits, Length>& x) {
  // IndexAxis would see this too, but in a lowered program not before it runs.
  if (index >= Length)
    fail({"index ", static_cast<std::int64_t>(index), " is out of range for an array of ", Length,
          " bits"});
  return index_axis(session, placement, 0, index, x.child());
}

}  // namespace detail

// clang-format off
KERNTAB_KERNELS(IndexRows, Index,
  (HostPlacement, (HostBitArray64) -> HostBitTensor, hybrid, detail::bit_array_index),
  (HostPlacement, (HostBitArray128) -> HostBitTensor, hybrid, detail::bit_array_index),
  (HostPlacement, (HostBitArray224) -> HostBitTensor, hybrid, detail::bit_array_index),
  (HostPlacement, (HostBitArray256) -> HostBitTensor, hybrid, detail::bit_array_index),
  (ReplicatedPlacement, (ReplicatedBitArray64) -> ReplicatedBitTensor, hybrid, detail::bit_array_index),
  (ReplicatedPlacement, (ReplicatedBitArray128) -> ReplicatedBitTensor, hybrid, detail::bit_array_index),
  (ReplicatedPlacement, (ReplicatedBitArray224) -> ReplicatedBitTensor, hybrid, detail::bit_array_index),
);
// clang-format on

}  // namespace kerntab
