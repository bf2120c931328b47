#pragma once

// Conversions between element types that refuse to change a number.

#include <cmath>
#include <concepts>
#include <kerntab/tensor/ndarray.hpp>
#include <limits>
#include <string>
#include <string_view>

namespace example {

// A ring element reads as negative when its top bit is set, if `is_signed`.
template <class T>
long double number_of(T element, bool is_signed) {
  if constexpr (std::same_as<T, std::uint64_t>) {
    if (is_signed) return static_cast<long double>(static_cast<std::int64_t>(element));
  } else if constexpr (std::same_as<T, kerntab::uint128>) {
    if (is_signed) return static_cast<long double>(static_cast<kerntab::int128>(element));
  }
  return static_cast<long double>(element);
}

// The nearest float, or a wrapped integer. The caller checks what came of it.
template <class T>
T element_of(long double number) {
  if constexpr (std::floating_point<T>) {
    return static_cast<T>(number);
  } else {
    return std::abs(number) < 0x1p127L ? static_cast<T>(static_cast<kerntab::int128>(number)) : T{};
  }
}

inline std::string position_text(std::size_t flat, kerntab::extents shape) {
  for (std::size_t axis = shape.size(); axis-- != 0;) {
    const std::size_t length = shape[axis];
    shape[axis] = flat % length;
    flat /= length;
  }
  return to_string(shape);
}

// Only a float may be rounded, and only to a finite float.
template <class To, class From>
kerntab::ndarray<To> convert(const kerntab::ndarray<From>& x, bool signed_from, bool signed_to,
                             std::string_view name) {
  if constexpr (std::same_as<To, From>) {
    return x;
  } else {
    const auto elements = x.to_vector();
    return kerntab::ndarray<To>::generate(x.shape(), [&](std::size_t i) {
      const long double number = number_of<From>(elements[i], signed_from);
      const To element = element_of<To>(number);
      const long double result = number_of(element, signed_to);
      const bool rounds = std::floating_point<From> && std::floating_point<To>;
      if (rounds ? std::isinf(result) != std::isinf(number) : result != number) {
        throw kerntab::error("the element at " + position_text(i, x.shape()) +
                             " cannot be held as " + std::string(name));
      }
      return element;
    });
  }
}

}  // namespace example
