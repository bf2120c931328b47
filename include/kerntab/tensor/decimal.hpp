#pragma once

/// Reads a float as the decimal that it prints as, so that 0.1 is a tenth to any number of bits.

#include <bit>
#include <charconv>
#include <cmath>
#include <kerntab/tensor/convert.hpp>

namespace kerntab::detail {

inline int leading_zeros(uint128 x) {
  const auto high = static_cast<std::uint64_t>(x >> 64U);
  return high != 0 ? std::countl_zero(high) : 64 + std::countl_zero(static_cast<std::uint64_t>(x));
}

/// The number top / bottom * 2^shift. Both are below 2^120.
struct binary_ratio {
  uint128 top;
  uint128 bottom;
  int shift;

  /// The nearest integer, modulo 2^128. The number must be at least 1.
  [[nodiscard]] uint128 nearest() const {
    const uint128 divisor = bottom << std::max(-shift, 0);
    uint128 quotient = 0;
    uint128 rest = top;
    int left = std::max(shift, 0);
    do {
      const int step = std::min({left, leading_zeros(rest), 127});
      rest <<= step;
      const uint128 digits = rest / divisor;
      quotient = (quotient << step) + digits;
      rest -= digits * divisor;
      left -= step;
    } while (left != 0);
    return quotient + (rest >= divisor - rest ? 1 : 0);
  }
};

/// The shortest decimal that reads back as `size`, which is above zero. A whole number stays as it
/// is, and so does one that is too small for its digits to matter.
inline binary_ratio as_printed(double size) {
  if (size == std::floor(size) || size < 1e-33) {
    int exponent = 0;
    const double mantissa = std::frexp(size, &exponent);
    return {static_cast<std::uint64_t>(mantissa * 0x1p53), 1, exponent - 53};
  }
  char text[64];
  const char* const end =
      std::to_chars(text, text + sizeof text, size, std::chars_format::fixed).ptr;
  std::uint64_t digits = 0;
  binary_ratio ratio{0, 1, 0};
  bool is_past_point = false;
  for (const char one : std::string_view(text, end)) {
    if (one == '.') {
      is_past_point = true;
      continue;
    }
    digits = 10 * digits + static_cast<std::uint64_t>(one - '0');
    if (is_past_point) ratio = {0, ratio.bottom * 5, ratio.shift - 1};
  }
  ratio.top = digits;
  return ratio;
}

/// The integer nearest to x 2^exponent, or with `inverse` to 2^exponent / x, modulo 2^128. `scale`
/// is 2^exponent.
inline uint128 nearest_scaled(double x, int exponent, double scale, bool inverse) {
  const double size = std::abs(x);
  const double scaled = inverse ? scale / size : size * scale;
  uint128 nearest = 0;
  // The float serves where it is not so near to a half that its decimal could round the other way.
  const auto rounded = static_cast<std::uint64_t>(std::min(scaled + 0.5, 0x1p52));
  if (scaled < 0x1p20 || std::abs(scaled - static_cast<double>(rounded)) + scaled * 0x1p-51 < 0.5) {
    nearest = rounded;
  } else {
    const auto [top, bottom, shift] = as_printed(size);
    nearest = (inverse ? binary_ratio{bottom, top, exponent - shift}
                       : binary_ratio{top, bottom, exponent + shift})
                  .nearest();
  }
  return x < 0 ? 0 - nearest : nearest;
}

}  // namespace kerntab::detail
