#pragma once

/// Note: margins.
///
/// Rounding makes 0.3 + 0.7 differ from 1 by a unit of the last place, and leaves nothing of a
/// number that is only a few units. So each fixed-point value counts its error in such units. The
/// count is public, and follows from the ops alone. Sums add counts, and a public factor scales
/// one. After a product of secrets the true error depends on their sizes, so the count is then a
/// fixed allowance: the last quarter of the fractional bits, which are called guard bits.
///
/// Numbers within the margin of each other count as equal, and a divisor within it is refused.

#include <cmath>
#include <kerntab/protocol/refusal.hpp>

namespace kerntab::detail::ops {

inline double two_to(unsigned bits) { return std::ldexp(1.0, static_cast<int>(bits)); }
inline double unit_of(precision bits) { return 1 / two_to(bits.fractional); }

/// The error of a float that was rounded to the nearest. Two of them make less than a unit, since
/// equal floats are rounded alike.
inline constexpr double encoding_error = 0.499;

inline double guard_units(precision bits) { return two_to(bits.fractional / 4); }

/// The error of a function that is right to `right_bits` bits after the point.
inline double function_error(precision bits, unsigned right_bits = 30) {
  return guard_units(bits) + two_to(bits.fractional) / two_to(right_bits);
}

/// The error of a product, a quotient or a root whose worse operand has this one. That of a
/// function is passed on, but does not grow, so that a long loop keeps its margin.
inline double error_after(precision bits, double operand) {
  const double most = 4 * two_to(bits.fractional) / two_to(30);
  return std::max(guard_units(bits), operand >= most / 32 ? std::min(operand, most) : 0);
}

/// In units, the size below which a number with this error is not told from zero. It stays below a
/// half, so that whole numbers are always told apart.
inline double blur_of(precision bits, double error) {
  const double most = std::floor(two_to(3 * bits.fractional / 4) / 2);
  return error == 0 ? 0 : std::floor(std::min(std::max(error, guard_units(bits)), most));
}

/// In units, how far from a step a number may be, and still count as on it.
inline double margin_of(precision bits, double error) {
  return error < 1 ? 0 : blur_of(bits, error);
}

template <class Ring>
double margin_of(const Fixed<Ring>& x) {
  return margin_of(x.precision(), x.error());
}

inline std::string short_number(double number) {
  char text[32];
  std::snprintf(text, sizeof text, "%.2g", number);
  return text;
}

/// The cause of a refusal, for `subject` below `least` units.
inline std::string too_near_zero(std::string_view subject, precision bits, double least) {
  return join({subject, " too near zero for the precision ", to_string(bits), ", which needs ",
               short_number(std::max(least, 1.0) * unit_of(bits)),
               " or more here; scale the data up",
               bits.fractional < 60 ? ", or use the precision (32, 60)" : ""});
}

/// The margin of a comparison. A public threshold inside it could never be told from zero.
template <class X, class Y>
double margin_between(const Fixed<X>& x, const Fixed<Y>& y) {
  const precision bits = common_precision(x.precision(), y.precision());
  const double margin = margin_of(bits, x.error() + y.error());
  for (const double threshold : {x.facts().least, y.facts().least}) {
    if (threshold != 0 && threshold <= 2 * margin * unit_of(bits))
      throw refusal(too_near_zero("a threshold for computed numbers is", bits, 2 * margin));
  }
  return margin;
}

}  // namespace kerntab::detail::ops
