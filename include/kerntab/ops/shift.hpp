#pragma once

#include <cstddef>
#include <kerntab/table/macros.hpp>
#include <kerntab/tensor/detail/elementwise.hpp>
#include <kerntab/values/host.hpp>

namespace kerntab {

/// Logical shifts of ring elements. A shift by the ring's width or more gives zero.
KERNTAB_OP(Shl, shl, (std::size_t, amount));
KERNTAB_OP(Shr, shr, (std::size_t, amount));

/// Each bit as the ring element `bit << bit_idx`. Always called with `.as<>`.
KERNTAB_OP(RingInject, ring_inject, (std::size_t, bit_idx));

namespace detail {

enum class towards : unsigned char { high, low };

template <host_tensor Ring, towards End>
Ring host_shift(auto& /*session*/, const HostPlacement& host, std::size_t amount,
                const host_tensor auto& x) {
  using element_type = typename Ring::value_type;
  return {host,
          convert_each<element_type>(x, [amount](element_type value, std::size_t) -> element_type {
            if (amount >= 8 * sizeof value) return 0;
            return End == towards::high ? value << amount : value >> amount;
          })};
}

}  // namespace detail

// clang-format off
KERNTAB_KERNELS(ShlRows, Shl,
  (HostPlacement, (HostRing64Tensor) -> HostRing64Tensor, runtime, detail::host_shift<HostRing64Tensor, detail::towards::high>),
  (HostPlacement, (HostRing128Tensor) -> HostRing128Tensor, runtime, detail::host_shift<HostRing128Tensor, detail::towards::high>),
);

KERNTAB_KERNELS(ShrRows, Shr,
  (HostPlacement, (HostRing64Tensor) -> HostRing64Tensor, runtime, detail::host_shift<HostRing64Tensor, detail::towards::low>),
  (HostPlacement, (HostRing128Tensor) -> HostRing128Tensor, runtime, detail::host_shift<HostRing128Tensor, detail::towards::low>),
);

KERNTAB_KERNELS(RingInjectRows, RingInject,
  (HostPlacement, (HostBitTensor) -> HostRing64Tensor, runtime, detail::host_shift<HostRing64Tensor, detail::towards::high>),
  (HostPlacement, (HostBitTensor) -> HostRing128Tensor, runtime, detail::host_shift<HostRing128Tensor, detail::towards::high>),
);
// clang-format on

}  // namespace kerntab
