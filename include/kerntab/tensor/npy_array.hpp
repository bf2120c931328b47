#pragma once

#include <cstdint>
#include <kerntab/tensor/ndarray.hpp>
#include <variant>

namespace kerntab {

/// The element types of .npy files that kerntab reads and writes.
enum class npy_type : unsigned char {
  boolean,
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  float32,
  float64
};

/// The contents of a .npy file. Integers are widened to 64 bits; `type` is what the file holds.
struct npy_array {
  npy_type type;
  std::variant<ndarray<bool>, ndarray<std::int64_t>, ndarray<std::uint64_t>, ndarray<float>,
               ndarray<double>>
      elements;
};

}  // namespace kerntab
