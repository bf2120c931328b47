/// Products of ring matrices, which no library has.

#include <kerntab/cpu.hpp>
#include <kerntab/tensor/detail/parallel.hpp>
#include <kerntab/tensor/detail/storage.hpp>
#include <kerntab/tensor/matrix_product.hpp>

#include "products/limb_tiles.hpp"
#include "products/tiles.hpp"

namespace kerntab::detail {
namespace {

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
void by_tiles(const session_base& /*session*/, cpu::baseline, const product_part<T>& part) {
  tiled_product<T, Bytes, Height, Vectors>::run(part.out, part.left, part.right, part.size,
                                                part.scratch);
}

// Each tile takes about three quarters of the registers.
// clang-format off
KERNTAB_KERNELS(PortableProducts, MultiplyPart,
  (cpu::baseline, (product_part<std::uint64_t>) -> void, runtime, by_tiles<std::uint64_t, 16, 4, 2>),
  (cpu::baseline, (product_part<uint128>) -> void, runtime, by_tiles<uint128, 16, 1, 4>));

#ifdef __x86_64__
bool fills_a_tile(const session_base& /*session*/, avx512_ifma, const product_part<uint128>& part) {
  return std::min(part.size.rows, part.size.columns) >= 4;
}
void by_limbs(const session_base& /*session*/, avx512_ifma, const product_part<uint128>& part) {
  limb_product::run(part.out, part.left, part.right, part.size, part.scratch);
}

KERNTAB_KERNELS(TunedProducts, MultiplyPart,
  (cpu::avx2, (product_part<std::uint64_t>) -> void, runtime, by_tiles<std::uint64_t, 32, 6, 2>),
  (cpu::avx512, (product_part<std::uint64_t>) -> void, runtime, by_tiles<std::uint64_t, 64, 6, 4>),
  (avx512_ifma, (product_part<uint128>) -> void, runtime, first_of(when(fills_a_tile, by_limbs), by_tiles<uint128, 16, 1, 4>)));

using product_rows = registry<PortableProducts, TunedProducts>;
using for_products = best_of<avx512_ifma, cpu::avx512, cpu::avx2, cpu::baseline>;
#else
using product_rows = PortableProducts;
using for_products = cpu::best;
#endif
// clang-format on

template <class T>
void multiply_rings(T* out, const T* left, const T* right, product_size size) {
  if (size.rows == 0 || size.columns == 0) return;
  // As bytes that a copy would move in the same time, which is how threads are decided on.
  const uint128 work = uint128{size.rows} * size.inner * (size.columns + 1) * sizeof(T) / 8;
  const std::size_t parts =
      parts_for(size.rows, work > SIZE_MAX ? SIZE_MAX : static_cast<std::size_t>(work));
  const std::size_t strips = size.rows != 1 && size.columns != 1 ? strip_bytes : 0;
  const tensor_limit_scope unlimited(SIZE_MAX);  // The scratch space is no tensor.
  const storage scratch(parts * strips);
  const std::size_t strip_length = strips / sizeof(T);
  run_parts(parts, [&](std::size_t part) {
    const std::size_t first = start_of_part(part, parts, size.rows);
    const std::size_t rows = start_of_part(part + 1, parts, size.rows) - first;
    dispatch(multiply_part, eager_session<cpu::inlined<product_rows>>{}, for_products(),
             product_part<T>{out + first * size.columns,
                             left + first * size.inner,
                             right,
                             {rows, size.inner, size.columns},
                             static_cast<T*>(scratch.data()) + part * strip_length});
  });
}

}  // namespace

void multiply(std::uint64_t* out, const std::uint64_t* left, const std::uint64_t* right,
              product_size size) {
  multiply_rings(out, left, right, size);
}

void multiply(uint128* out, const uint128* left, const uint128* right, product_size size) {
  multiply_rings(out, left, right, size);
}

}  // namespace kerntab::detail
