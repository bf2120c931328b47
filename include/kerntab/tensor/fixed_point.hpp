#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <kerntab/support/detail/floats.hpp>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/tensor/convert.hpp>
#include <kerntab/tensor/decimal.hpp>
#include <kerntab/tensor/ndarray.hpp>
#include <optional>

namespace kerntab {
namespace detail {

/// base^exponent, which must fit the ring. For base 2, scaling by it is exact.
template <class Ring>
double scale_factor(std::uint64_t base, std::uint32_t exponent) {
  const double scale = std::pow(static_cast<double>(base), exponent);
  if (base < 2 || !is_finite(scale) || !(scale <= std::ldexp(1.0, 8 * sizeof(Ring) - 1))) {
    fail({"the scale ", base, "^", exponent, " needs a base of 2 or more, and must fit a ring of ",
          8 * sizeof(Ring), " bits"});
  }
  return scale;
}

/// The range 2^integral, which must fit the ring when it is scaled.
template <class Ring>
double range_of(std::uint64_t base, std::uint32_t exponent, std::optional<std::uint32_t> integral) {
  const double scale = scale_factor<Ring>(base, exponent);
  const double ring_bound = std::ldexp(1.0, 8 * sizeof(Ring) - 1);
  const double bound = integral ? std::pow(2.0, *integral) : ring_bound / scale;
  if (integral && bound * scale > ring_bound) {
    fail({*integral, " integral bits, the scale ", base, "^", exponent,
          " and a sign do not fit a ring of ", 8 * sizeof(Ring), " bits"});
  }
  return bound;
}

inline std::string out_of_range(double value, std::optional<std::uint32_t> integral) {
  if (!is_finite(value)) return is_nan(value) ? "is NaN" : "is infinite";
  return integral ? join({"is outside [-2^", *integral, ", 2^", *integral, ")"})
                  : "is too large for the ring";
}

/// The same as `scale_factor`, exactly.
template <class Ring>
uint128 whole_scale(std::uint64_t base, std::uint32_t exponent) {
  scale_factor<Ring>(base, exponent);
  uint128 scale = 1;
  for (std::uint32_t i = 0; i != exponent; ++i) scale *= base;
  return scale;
}

}  // namespace detail

/// Multiplies by base^exponent and rounds toward zero. Values must lie in [-2^integral,
/// 2^integral), or else in the ring's range. An error gives the position of an element but not its
/// value, which may be a secret.
template <detail::ring_element Ring, std::floating_point Float>
ndarray<Ring> encode_fixed(const ndarray<Float>& x, std::uint64_t base, std::uint32_t exponent,
                           std::optional<std::uint32_t> integral) {
  const double scale = detail::scale_factor<Ring>(base, exponent);
  const double ring_bound = std::ldexp(1.0, 8 * sizeof(Ring) - 1);
  const double bound = detail::range_of<Ring>(base, exponent, integral);
  const auto encode = [&](double value) -> std::optional<Ring> {
    const double scaled = value * scale;
    if (!detail::is_finite(value) || value < -bound || value >= bound || scaled < -ring_bound ||
        scaled >= ring_bound)
      return std::nullopt;
    return static_cast<Ring>(static_cast<detail::signed_t<Ring>>(scaled));
  };
  return map_elements<Ring>(x, encode,
                            [&](double value) { return detail::out_of_range(value, integral); });
}

/// The same for integers, exactly.
template <detail::ring_element Ring, std::integral Integer>
ndarray<Ring> encode_fixed(const ndarray<Integer>& x, std::uint64_t base, std::uint32_t exponent,
                           std::optional<std::uint32_t> integral) {
  const auto end =
      static_cast<int128>(std::min(detail::range_of<Ring>(base, exponent, integral), 0x1p64));
  const auto scale = static_cast<Ring>(detail::whole_scale<Ring>(base, exponent));
  const auto encode = [&](Integer value) -> std::optional<Ring> {
    if (value < -end || value >= end) return std::nullopt;
    return static_cast<Ring>(value) * scale;
  };
  return map_elements<Ring>(x, encode, [&](Integer) { return detail::out_of_range(0, integral); });
}

/// How `encode_nearest` takes a float.
enum class decimal_use : unsigned char {
  number,   ///< It must fit the ring.
  literal,  ///< The same, and it stays apart from zero unless it is zero.
  factor,   ///< It may wrap.
  divisor,  ///< Its inverse is taken, which may wrap.
};

/// Reads each float as the decimal that it prints as, multiplies it by 2^exponent, and rounds it to
/// the nearest. What is multiplied must lie in [-2^integral, 2^integral).
template <detail::ring_element Ring, std::floating_point Float>
ndarray<Ring> encode_nearest(const ndarray<Float>& x, std::uint32_t exponent,
                             std::uint32_t integral, decimal_use use) {
  const bool inverse = use == decimal_use::divisor;
  const bool may_wrap = inverse || use == decimal_use::factor;
  if (may_wrap && (exponent > 255 || integral > 64))
    detail::fail({"a factor has at most 64 bits before the point, and 255 after it"});
  const double bound =
      may_wrap ? std::pow(2.0, integral) : detail::range_of<Ring>(2, exponent, integral);
  const double scale = std::pow(2.0, exponent);
  const uint128 end = may_wrap ? 0 : static_cast<uint128>(bound * scale);
  const auto encode = [&](double value) -> std::optional<Ring> {
    const double number = inverse ? 1 / value : value;
    if (!detail::is_finite(value) || !detail::is_finite(number) || number < -bound ||
        number >= bound)
      return std::nullopt;
    uint128 nearest = detail::nearest_scaled(value, static_cast<int>(exponent), scale, inverse);
    if (!may_wrap && value > 0 && nearest == end) --nearest;
    if (use == decimal_use::literal && nearest == 0 && value != 0)
      nearest = value > 0 ? 1 : ~uint128{0};
    return static_cast<Ring>(nearest);
  };
  return map_elements<Ring>(x, encode, [&](double value) {
    return inverse && detail::is_finite(value) ? "is a divisor that is zero, or too near it"
                                               : detail::out_of_range(value, integral);
  });
}

/// Each element, read as a signed number, over base^exponent.
template <std::floating_point Float, detail::ring_element Ring>
ndarray<Float> decode_fixed(const ndarray<Ring>& x, std::uint64_t base, std::uint32_t exponent) {
  const double scale = detail::scale_factor<Ring>(base, exponent);
  return map_elements<Float>(x, [scale](Ring value) {
    return static_cast<Float>(static_cast<double>(static_cast<detail::signed_t<Ring>>(value)) /
                              scale);
  });
}

/// The same, cut toward zero exactly. A number that the integers do not hold is an error.
template <std::integral Integer, detail::ring_element Ring>
ndarray<Integer> decode_fixed(const ndarray<Ring>& x, std::uint64_t base, std::uint32_t exponent) {
  const uint128 scale = detail::whole_scale<Ring>(base, exponent);
  const auto decode = [scale](Ring value) -> std::optional<Integer> {
    const int128 number{static_cast<detail::signed_t<Ring>>(value)};
    const int128 whole = scale == 1 ? number : number / static_cast<int128>(scale);
    if (whole != static_cast<Integer>(whole)) return std::nullopt;
    return static_cast<Integer>(whole);
  };
  return map_elements<Integer>(x, decode, [](Ring) {
    return std::signed_integral<Integer> ? "does not fit int64" : "does not fit uint64";
  });
}

}  // namespace kerntab
