#pragma once

/// Packed bits: bit i of a buffer is bit i % 64 of its word i / 64.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <kerntab/tensor/detail/layout.hpp>
#include <kerntab/tensor/detail/parallel.hpp>

namespace kerntab::detail {

using word = std::uint64_t;
inline constexpr std::size_t word_bits = 64;

constexpr std::size_t words_for(std::size_t bits) { return (bits + word_bits - 1) / word_bits; }

/// `count` is 1 to 64.
constexpr word low_bits(std::size_t count) { return ~word{0} >> (word_bits - count); }

inline bool bit_at(const word* words, std::size_t position) {
  return ((words[position / word_bits] >> (position % word_bits)) & 1U) != 0;
}

/// The `count` bits from `position` on, touching no word beyond them. `count` is 1 to 64.
inline word load_bits(const word* words, std::size_t position, std::size_t count) {
  const std::size_t shift = position % word_bits;
  word bits = words[position / word_bits] >> shift;
  if (shift + count > word_bits) bits |= words[position / word_bits + 1] << (word_bits - shift);
  return bits & low_bits(count);
}

inline word reverse_bits(word bits) {
  bits = ((bits >> 1U) & 0x5555555555555555) | ((bits & 0x5555555555555555) << 1U);
  bits = ((bits >> 2U) & 0x3333333333333333) | ((bits & 0x3333333333333333) << 2U);
  bits = ((bits >> 4U) & 0x0f0f0f0f0f0f0f0f) | ((bits & 0x0f0f0f0f0f0f0f0f) << 4U);
  return __builtin_bswap64(bits);
}

/// Bits 0, 2, 4, ... of a word, side by side.
inline word even_bits(word bits) {
  bits &= 0x5555555555555555;
  bits = (bits | (bits >> 1U)) & 0x3333333333333333;
  bits = (bits | (bits >> 2U)) & 0x0f0f0f0f0f0f0f0f;
  bits = (bits | (bits >> 4U)) & 0x00ff00ff00ff00ff;
  bits = (bits | (bits >> 8U)) & 0x0000ffff0000ffff;
  return (bits | (bits >> 16U)) & 0x00000000ffffffff;
}

/// Copies `count` words' worth of bits that start `shift` (1 to 63) bits into `from`.
struct shift_words {
  [[gnu::always_inline]] void operator()(word* to, const word* from, std::size_t shift,
                                         std::size_t count) const {
    using lanes [[gnu::vector_size(32)]] = word;
    const lanes right = {shift, shift, shift, shift};
    const lanes left = word_bits - right;
    const std::size_t whole = count - count % 4;
#pragma GCC unroll 2
    for (std::size_t i = 0; i < whole; i += 4) {
      lanes low, high;
      std::memcpy(&low, from + i, sizeof low);
      std::memcpy(&high, from + i + 1, sizeof high);
      low = (low >> right) | (high << left);
      std::memcpy(to + i, &low, sizeof low);
    }
    for (std::size_t i = whole; i != count; ++i)
      to[i] = (from[i] >> shift) | (from[i + 1] << (word_bits - shift));
  }
};

/// Fills a buffer from its start. Bits past the last one written are zero in the last word.
class bit_writer {
 public:
  explicit bit_writer(word* words) : next_(words) {}
  bit_writer(const bit_writer&) = delete;
  bit_writer& operator=(const bit_writer&) = delete;
  ~bit_writer() {
    if (filled_ != 0) *next_ = pending_;
  }

  /// `count` is 1 to 64, and `bits` has none set above it.
  void append(word bits, std::size_t count) {
    pending_ |= bits << filled_;
    filled_ += count;
    if (filled_ < word_bits) return;
    *next_++ = pending_;
    filled_ -= word_bits;
    pending_ = filled_ == 0 ? 0 : bits >> (count - filled_);
  }

  void append_adjacent(const word* words, std::size_t position, std::size_t count) {
    if (count >= 4 * word_bits) {  // Long enough to finish this word and then move whole ones.
      const std::size_t head = (word_bits - filled_) % word_bits;
      if (head != 0) append(load_bits(words, position, head), head);
      const std::size_t whole = (count - head) / word_bits;
      copy_words(words, position + head, whole);
      position += head + whole * word_bits;
      count -= head + whole * word_bits;
    }
    in_chunks(count, word_bits, [&](std::size_t done, std::size_t size) {
      return load_bits(words, position + done, size);
    });
  }

  void append_run(const word* words, std::int64_t start, stepping run) {
    const auto first = static_cast<std::size_t>(start);
    const auto count = static_cast<std::size_t>(run.count);
    switch (run.stride) {
      case 1: return append_adjacent(words, first, count);
      case 0:
        return in_chunks(count, word_bits, [&](std::size_t, std::size_t size) {
          return bit_at(words, first) ? low_bits(size) : 0;
        });
      case -1:
        return in_chunks(count, word_bits, [&](std::size_t done, std::size_t size) {
          return reverse_bits(load_bits(words, first - done - (size - 1), size)) >>
                 (word_bits - size);
        });
      case 2:
        return in_chunks(count, word_bits / 2, [&](std::size_t done, std::size_t size) {
          return even_bits(load_bits(words, first + 2 * done, 2 * size - 1));
        });
      default:
        return in_chunks(count, word_bits, [&](std::size_t done, std::size_t size) {
          word bits = 0;
          for (std::size_t i = 0; i != size; ++i) {
            bits |= word{bit_at(words, first + (done + i) * static_cast<std::size_t>(run.stride))}
                    << i;
          }
          return bits;
        });
    }
  }

  /// Appends the bits of a view in row-major order.
  void append_view(const word* words, const layout& view) {
    if (view.size() == 0) return;
    const merged_axes merged(view);
    const stepping rows = merged.axes[1];
    merged.for_each_block([&](std::int64_t offset) {
      for (std::int64_t row = 0; row != rows.count; ++row)
        append_run(words, offset + row * rows.stride, merged.axes[0]);
    });
  }

 private:
  template <class Load>
  void in_chunks(std::size_t count, std::size_t chunk, Load load) {
    for (std::size_t done = 0; done < count; done += chunk) {
      const std::size_t size = std::min(chunk, count - done);
      append(load(done, size), size);
    }
  }

  void copy_words(const word* words, std::size_t position, std::size_t count) {
    const word* const from = words + position / word_bits;
    if (position % word_bits == 0) {
      std::memcpy(next_, from, count * sizeof(word));
    } else {
      for_memory::run(shift_words{}, next_, from, position % word_bits, count);
    }
    next_ += count;
  }

  word* next_;
  word pending_ = 0;
  std::size_t filled_ = 0;
};

}  // namespace kerntab::detail
