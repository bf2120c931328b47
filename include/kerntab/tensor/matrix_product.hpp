#pragma once

#include <concepts>
#include <cstddef>
#include <kerntab/cpu.hpp>
#include <kerntab/tensor/convert.hpp>
#include <kerntab/tensor/detail/limb_tiles.hpp>
#include <kerntab/tensor/detail/parallel.hpp>
#include <kerntab/tensor/detail/tensor_limit.hpp>
#include <kerntab/tensor/detail/tiles.hpp>

namespace kerntab {
namespace detail {

template <class T>
struct product_part {
  T* out;
  const T* left;
  const T* right;
  product_size size;
  T* scratch;
};

KERNTAB_OP(MultiplyPart, multiply_part);

template <class T, std::size_t Bytes, std::size_t Height, std::size_t Vectors>
[[gnu::always_inline]] inline void by_tiles(const session_base& /*session*/, cpu::baseline,
                                            const product_part<T>& part) {
  tiled_product<T, Bytes, Height, Vectors>::run(part.out, part.left, part.right, part.size,
                                                part.scratch);
}

using in_lanes = types<float, double, std::uint64_t>;

// Each tile takes about three quarters of the registers.
// clang-format off
KERNTAB_FAMILY(PortableProducts, MultiplyPart, ((T, in_lanes)),
  (cpu::baseline, (product_part<T>) -> void, runtime, by_tiles<T, 16, 4, 2>),
  (cpu::baseline, (product_part<uint128>) -> void, runtime, by_tiles<uint128, 16, 1, 4>));

#ifdef __x86_64__
inline bool fills_a_tile(const session_base& /*session*/, avx512_ifma, const product_part<uint128>& part) {
  return std::min(part.size.rows, part.size.columns) >= 4;
}
inline void by_limbs(const session_base& /*session*/, avx512_ifma, const product_part<uint128>& part) {
  limb_product::run(part.out, part.left, part.right, part.size, part.scratch);
}

KERNTAB_FAMILY(TunedProducts, MultiplyPart, ((T, in_lanes)),
  (cpu::avx2, (product_part<T>) -> void, runtime, by_tiles<T, 32, 6, 2>),
  (cpu::avx512, (product_part<T>) -> void, runtime, by_tiles<T, 64, 6, 4>),
  (avx512_ifma, (product_part<uint128>) -> void, runtime, first_of(when(fills_a_tile, by_limbs), by_tiles<uint128, 16, 1, 4>)));

using product_rows = registry<PortableProducts, TunedProducts>;
using for_products = best_of<avx512_ifma, cpu::avx512, cpu::avx2, cpu::baseline>;
#else
using product_rows = PortableProducts;
using for_products = cpu::best;
#endif
// clang-format on

}  // namespace detail

/// Writes the product of two matrices, all in row-major order. A large one uses two threads.
template <class T>
  requires std::floating_point<T> || detail::ring_element<T>
void multiply_matrices(T* out, const T* left, const T* right, product_size size) {
  using namespace detail;
  if (size.rows == 0 || size.columns == 0) return;
  const bool has_strips = size.rows != 1 && size.columns != 1;
  const tensor_limit_scope unlimited(SIZE_MAX);  // The scratch space is no tensor.
  const storage scratch(has_strips ? 2 * strip_bytes : 0);
  // As bytes that a copy would move in the same time, which is how threads are decided on.
  const uint128 work = uint128{size.rows} * size.inner * (size.columns + 1) * sizeof(T) / 8;
  split_range(size.rows, work > SIZE_MAX ? SIZE_MAX : static_cast<std::size_t>(work),
              [&](std::size_t first, std::size_t last) {
                const std::size_t own = has_strips && first != 0 ? strip_bytes / sizeof(T) : 0;
                if (first == last) return;
                dispatch(multiply_part, eager_session<product_rows>{}, for_products(),
                         product_part<T>{out + first * size.columns,
                                         left + first * size.inner,
                                         right,
                                         {last - first, size.inner, size.columns},
                                         static_cast<T*>(scratch.data()) + own});
              });
}

}  // namespace kerntab
