#pragma once

/// How large ring elements are, for whoever has all the data, and the error when that is too large.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <kerntab/values/dtype.hpp>
#include <string>

namespace kerntab {

/// The error of a run whose result would be wrong: a number has outgrown its ring, or an operand is
/// outside its op's domain.
class refusal : public error {
 public:
  using error::error;
};

/// A bound that is a little larger, so that it holds `bound` itself and any error of rounding it.
constexpr double raised(double bound) { return bound * (1 + 0x1p-48); }

/// The least b from 0 up for which 2^b is at least `bound`.
inline unsigned bits_for(double bound) {
  return bound <= 1 ? 0 : static_cast<unsigned>(std::ilogb(std::nextafter(bound, 0)) + 1);
}

/// The least B from 1 up with -B <= x < B, where x is any sum of the terms, read with a sign.
template <class Ring, std::same_as<Ring>... More>
double bound_of_sum(const ndarray<Ring>& first, const ndarray<More>&... more) {
  const Ring most = [&](const auto&... cells) {
    Ring found = 0;
    for (std::size_t i = 0, count = first.size(); i != count; ++i) {
      const Ring sum = (... + cells[i]);
      found = std::max<Ring>(found, sum >> (8 * sizeof(Ring) - 1) != 0 ? ~sum : sum);
    }
    return found;
  }(dense_elements<Ring>(first), dense_elements<More>(more)...);
  const auto rounded = static_cast<double>(most + 1);
  return static_cast<Ring>(rounded) > most ? rounded : std::nextafter(rounded, 2 * rounded);
}

/// The largest size that a sum of some of `group` neighbouring numbers has, where each number is
/// the sum of the three terms, read with a sign.
template <class Ring>
double largest_partial_sum(std::size_t group, const ndarray<Ring>& first,
                           const ndarray<Ring>& second, const ndarray<Ring>& third) {
  const dense_elements<Ring> a(first);
  const dense_elements<Ring> b(second);
  const dense_elements<Ring> c(third);
  double most = 0;
  for (std::size_t start = 0, count = first.size(); start < count; start += group) {
    double by_sign[2] = {};
    for (std::size_t i = start, end = std::min(start + group, count); i != end; ++i) {
      const Ring sum = a[i] + b[i] + c[i];
      const bool is_negative = sum >> (8 * sizeof(Ring) - 1) != 0;
      by_sign[is_negative ? 1 : 0] += static_cast<double>(is_negative ? 0 - sum : sum);
    }
    most = std::max({most, by_sign[0], by_sign[1]});
  }
  return most;
}

/// For example "is too large: it reaches 6.25e+08, outside Fixed128(24, 40); Fixed128(30, 40) would
/// hold it".
inline std::string describe_excess(double largest, const dtype& type) {
  char number[32];
  std::snprintf(number, sizeof number, "%.4g", largest);
  const unsigned integral = bits_for(largest);
  const char* const side = integral > type.bits.integral ? ", outside " : ", too near the end of ";
  const std::string fault =
      detail::join({"is too large: it reaches ", number, side, to_string(type), "; "});
  // With room for a product.
  if (integral > 100) return fault + "no precision holds that, so scale the data down";
  const precision bits{integral, std::min(type.bits.fractional, (126 - integral) / 2)};
  const bool is_narrow = integral + 2 * type.bits.fractional + 2 <= 64;
  return detail::join({fault, to_string(dtype{is_narrow ? type.kind : dtype_kind::fixed128, bits}),
                       " would hold it"});
}

}  // namespace kerntab
