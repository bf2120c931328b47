#pragma once

#include <cstddef>
#include <kerntab/ops/detail/host_combine.hpp>
#include <kerntab/table/macros.hpp>

namespace kerntab {

/// Elementwise, with NumPy's broadcasting. Rings wrap.
KERNTAB_OP(Mul, mul);

/// Vector and matrix products, as NumPy's `dot` gives them for one or two axes.
KERNTAB_OP(Dot, dot);

namespace detail {

struct mul_cells {
  auto operator()(auto a, auto b) const { return a * b; }
};

template <host_tensor T>
T host_dot(auto& /*session*/, const HostPlacement& host, const T& x, const T& y) {
  using element_type = typename T::value_type;
  if (x.rank() < 1 || x.rank() > 2 || y.rank() < 1 || y.rank() > 2 ||
      x.shape()[x.rank() - 1] != y.shape()[0]) {
    fail({"shapes ", to_string(x.shape()), " and ", to_string(y.shape()),
          " have no vector or matrix product"});
  }
  extents shape;
  if (x.rank() == 2) shape.push_back(x.shape()[0]);
  if (y.rank() == 2) shape.push_back(y.shape()[1]);
  const std::size_t inner = y.shape()[0];
  const std::size_t width = y.rank() == 2 ? y.shape()[1] : 1;
  const dense_cells<element_type> left(x);
  const dense_cells<element_type> right(y);
  return {host, raw::build<element_type>(shape, [&](element_type* out, std::size_t count) {
            std::fill_n(out, count, element_type{});
            // Row by row, so that the inner loop walks adjacent memory.
            for (std::size_t i = 0; i * width != count; ++i) {
              for (std::size_t k = 0; k != inner; ++k) {
                const element_type factor = left[i * inner + k];
                for (std::size_t j = 0; j != width; ++j)
                  out[i * width + j] += factor * right[k * width + j];
              }
            }
          })};
}

}  // namespace detail

// clang-format off
KERNTAB_KERNELS(MulRows, Mul,
  (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, detail::host_combine<detail::and_cells>),
  (HostPlacement, (HostFloat32Tensor, HostFloat32Tensor) -> HostFloat32Tensor, runtime, detail::host_combine<detail::mul_cells>),
  (HostPlacement, (HostFloat64Tensor, HostFloat64Tensor) -> HostFloat64Tensor, runtime, detail::host_combine<detail::mul_cells>),
  (HostPlacement, (HostRing64Tensor, HostRing64Tensor) -> HostRing64Tensor, runtime, detail::host_combine<detail::mul_cells>),
  (HostPlacement, (HostRing128Tensor, HostRing128Tensor) -> HostRing128Tensor, runtime, detail::host_combine<detail::mul_cells>),
);

KERNTAB_KERNELS(DotRows, Dot,
  (HostPlacement, (HostFloat32Tensor, HostFloat32Tensor) -> HostFloat32Tensor, runtime, detail::host_dot),
  (HostPlacement, (HostFloat64Tensor, HostFloat64Tensor) -> HostFloat64Tensor, runtime, detail::host_dot),
  (HostPlacement, (HostRing64Tensor, HostRing64Tensor) -> HostRing64Tensor, runtime, detail::host_dot),
  (HostPlacement, (HostRing128Tensor, HostRing128Tensor) -> HostRing128Tensor, runtime, detail::host_dot),
);
// clang-format on

}  // namespace kerntab
