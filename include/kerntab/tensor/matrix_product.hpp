#pragma once

/// These need the compiled library, which `kerntab::kerntab` links.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <kerntab/tensor/convert.hpp>

namespace kerntab {

/// Of the product of a [rows, inner] matrix and an [inner, columns] one.
struct product_size {
  std::size_t rows;
  std::size_t inner;
  std::size_t columns;
};

namespace detail {

void multiply(float* out, const float* left, const float* right, product_size size);
void multiply(double* out, const double* left, const double* right, product_size size);
void multiply(std::uint64_t* out, const std::uint64_t* left, const std::uint64_t* right,
              product_size size);
void multiply(uint128* out, const uint128* left, const uint128* right, product_size size);

/// A singular matrix is an error.
void invert_matrix(double* out, const double* matrix, std::size_t side);

}  // namespace detail

/// Writes the product of two matrices, all in row-major order. Floats go to BLAS.
template <class T>
  requires std::floating_point<T> || detail::ring_element<T>
void multiply_matrices(T* out, const T* left, const T* right, product_size size) {
  detail::multiply(out, left, right, size);
}

}  // namespace kerntab
