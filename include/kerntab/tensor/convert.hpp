#pragma once

/// Conversions between element types.

#include <concepts>
#include <cstdint>
#include <kerntab/support/detail/floats.hpp>
#include <kerntab/tensor/elementwise.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace kerntab {

/// Which numbers the elements of a ring stand for.
enum class ring_sign : unsigned char {
  none,     ///< Those from zero up.
  top_bit,  ///< Two's complement.
  either,   ///< For a result: any number that one of those two has.
};

namespace detail {

template <class T>
concept ring_element = std::same_as<T, std::uint64_t> || std::same_as<T, uint128>;

template <class Ring>
using signed_t = choose<sizeof(Ring) == 8, std::int64_t, int128>;

template <ring_element Ring>
std::optional<Ring> exactly_in_ring(long double number, ring_sign sign) {
  constexpr long double half = sizeof(Ring) == 8 ? 0x1p63L : 0x1p127L;
  if (!is_finite(static_cast<double>(number)) || number < (sign == ring_sign::none ? 0 : -half) ||
      number >= (sign == ring_sign::top_bit ? half : 2 * half))
    return std::nullopt;
  const long double magnitude = number < 0 ? -number : number;
  const auto whole = static_cast<Ring>(magnitude);
  if (static_cast<long double>(whole) != magnitude) return std::nullopt;
  return number < 0 ? 0 - whole : whole;
}

template <element To, element From>
std::optional<To> exact_element(From given, ring_sign from, ring_sign to) {
  auto number = static_cast<long double>(given);
  if constexpr (ring_element<From>) {
    const bool negative = from == ring_sign::top_bit && static_cast<signed_t<From>>(given) < 0;
    const From magnitude = negative ? 0 - given : given;
    number = static_cast<long double>(magnitude);
    if (exactly_in_ring<From>(number, ring_sign::none) != magnitude) return std::nullopt;
    if (negative) number = -number;
  }
  if constexpr (ring_element<To>) {
    return exactly_in_ring<To>(number, to);
  } else if constexpr (std::floating_point<To> && std::floating_point<From>) {
    if (sizeof(To) < sizeof(From) && overflows_float(given)) return std::nullopt;
    return static_cast<To>(given);
  } else {
    return exactly<To>(number);
  }
}

}  // namespace detail

/// The same numbers as another element type, or an error that says which does not fit `target`.
/// Only a float may be rounded, and only to a finite float.
template <element To, element From>
ndarray<To> convert_exactly(const ndarray<From>& x, std::string_view target,
                            ring_sign from = ring_sign::none, ring_sign to = ring_sign::none) {
  if constexpr (std::same_as<From, To>) {
    return x;
  } else {
    return map_elements<To>(
        x, [=](From given) { return detail::exact_element<To>(given, from, to); },
        [&](From) { return "does not fit " + std::string(target); });
  }
}

/// As `static_cast` converts, so floats are cut toward zero and rings wrap. A float that the result
/// cannot hold is an error, which names `target`.
template <element To, element From>
ndarray<To> cast_elements(const ndarray<From>& x, std::string_view target) {
  if constexpr (std::same_as<From, To>) {
    return x;
  } else if constexpr (!std::floating_point<From> || detail::bit<To>) {
    return map_elements<To>(x, [](From given) { return static_cast<To>(given); });
  } else {
    const auto convert = [](From given) -> std::optional<To> {
      if constexpr (std::floating_point<To>) {
        return detail::exact_element<To>(given, ring_sign::none, ring_sign::none);
      } else {
        constexpr bool is_signed = std::signed_integral<To>;
        constexpr long double end =
            static_cast<long double>(uint128{1} << (8 * sizeof(To) - 1)) * (is_signed ? 1 : 2);
        const bool fits =
            detail::is_finite(given) && given > (is_signed ? -end - 1 : -1) && given < end;
        return fits ? std::optional(static_cast<To>(given)) : std::nullopt;
      }
    };
    return map_elements<To>(x, convert,
                            [&](From) { return "does not fit " + std::string(target); });
  }
}

}  // namespace kerntab
