#pragma once

#include <kerntab/tensor/detail/elementwise.hpp>
#include <kerntab/values/host.hpp>

namespace kerntab::detail {

// Bits are a ring too: these are its sum and product, on a word of them at once.

struct xor_cells {
  auto operator()(auto a, auto b) const { return a ^ b; }
};

struct and_cells {
  auto operator()(auto a, auto b) const { return a & b; }
};

template <class Combine, host_tensor T>
T host_combine(auto& /*session*/, const HostPlacement& host, const T& x, const T& y) {
  return {host, combine<Combine>(x, y)};
}

}  // namespace kerntab::detail
