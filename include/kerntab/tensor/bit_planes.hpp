#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <kerntab/tensor/convert.hpp>
#include <kerntab/tensor/ndarray.hpp>
#include <span>
#include <vector>

namespace kerntab {
namespace detail {

/// Bit j of word i becomes bit i of word j, by swapping ever smaller squares across the diagonal.
inline void transpose_bits(word (&square)[word_bits]) {
  word low = 0x00000000ffffffff;
#pragma GCC unroll 6
  for (std::size_t side = 32; side != 0; side /= 2) {
    for (std::size_t corner = 0; corner != word_bits; corner += 2 * side) {
      for (std::size_t i = corner; i != corner + side; ++i) {
        const word differing = ((square[i] >> side) ^ square[i + side]) & low;
        square[i] ^= differing << side;
        square[i + side] ^= differing;
      }
    }
    low ^= low << (side / 2);
  }
}

}  // namespace detail

/// The lowest `count` bits of each element, as a tensor of shape [count, ...], lowest bit first.
template <detail::ring_element Ring>
ndarray<bool> bit_planes(const ndarray<Ring>& x, std::size_t count) {
  using detail::word, detail::word_bits;
  if (count > 8 * sizeof(Ring))
    detail::fail({"a ring of ", 8 * sizeof(Ring), " bits does not have ", count});
  const dense_elements<Ring> numbers(x);
  const std::size_t size = x.size();
  const std::size_t words = detail::words_for(size);
  // Each plane starts on a word here, and the copy below closes the gaps.
  const auto padded =
      ndarray<bool>::from_cells({count, words * word_bits}, [&](std::span<word> out) {
        for (std::size_t column = 0; column != words; ++column) {
          const Ring* const first = numbers.data() + column * word_bits;
          const std::size_t taken = std::min(word_bits, size - column * word_bits);
          for (std::size_t lowest = 0; lowest < count; lowest += word_bits) {
            word square[word_bits] = {};
            for (std::size_t i = 0; i != taken; ++i)
              square[i] = static_cast<word>(first[i] >> lowest);
            detail::transpose_bits(square);
            for (std::size_t i = 0; i != std::min(word_bits, count - lowest); ++i)
              out[(lowest + i) * words + column] = square[i];
          }
        }
      });
  extents shape = {count};
  for (const std::size_t length : x.shape()) shape.push_back(length);
  detail::layout view = detail::dense_layout(shape);
  view.strides[0] = static_cast<std::int64_t>(words * word_bits);
  return detail::raw::with_layout(padded, view).copy();
}

}  // namespace kerntab
