#pragma once

/// Tests of a float's bits. Under `-ffast-math`, compilers take `std::isnan` and `std::isinf` to be
/// false, and so would drop the checks of users' input.

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>

namespace kerntab::detail {

inline constexpr std::uint64_t infinity_bits = 0x7ff0000000000000;

inline std::uint64_t magnitude_bits(double number) {
  auto bits = std::bit_cast<std::uint64_t>(number);
  __asm__("" : "+r"(bits));  // Or clang would see through this too.
  return bits & ~(std::uint64_t{1} << 63U);
}

inline bool is_finite(double number) { return magnitude_bits(number) < infinity_bits; }
inline bool is_nan(double number) { return magnitude_bits(number) > infinity_bits; }

/// Whether a number is finite, but rounds to infinity as a `float`.
inline bool overflows_float(double number) {
  constexpr auto halfway = std::bit_cast<std::uint64_t>(0x1.ffffffp127);
  return is_finite(number) && magnitude_bits(number) >= halfway;
}

/// The same number as a `To`, if there is one. Integers of up to 64 bits pass through a
/// `long double` unchanged wherever that is wider than a `double`.
template <class To>
std::optional<To> exactly(long double number) {
  using limits = std::numeric_limits<To>;
  const bool finite = is_finite(static_cast<double>(number));
  if (!finite && std::floating_point<To>) return static_cast<To>(number);
  if (!finite || number < static_cast<long double>(limits::lowest()) ||
      number > static_cast<long double>(limits::max()))
    return std::nullopt;
  const auto result = static_cast<To>(number);
  return static_cast<long double>(result) == number ? std::optional(result) : std::nullopt;
}

}  // namespace kerntab::detail
