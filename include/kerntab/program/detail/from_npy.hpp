#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <kerntab/tensor/detail/elementwise.hpp>
#include <kerntab/tensor/npy.hpp>
#include <kerntab/values/host.hpp>
#include <variant>

namespace kerntab::detail {

/// The same numbers as the elements of `T`, or an error. A negative one may wrap into a ring, and a
/// float may be rounded to a finite float.
template <host_tensor T, class From>
ndarray<typename T::value_type> convert_exactly(const ndarray<From>& x) {
  using to = typename T::value_type;
  constexpr bool ring = std::same_as<T, HostRing64Tensor> || std::same_as<T, HostRing128Tensor>;
  if constexpr (std::same_as<From, to>) {
    return x;
  } else {
    return convert_each<to>(x, [&](From element, std::size_t i) {
      const auto number = static_cast<long double>(element);
      to result{};
      bool same = false;
      if constexpr (std::floating_point<to>) {
        result = static_cast<to>(number);
        same =
            std::floating_point<From> ? std::isinf(result) == std::isinf(number) : result == number;
      } else if (number >= (ring ? -0x1p63L : 0) && number < (bit<to> ? 2 : 0x1p64L)) {
        result = static_cast<to>(static_cast<int128>(number));
        same = std::trunc(number) == number;
      }
      if (!same)
        fail({"the element at ", position_of(i, x.shape()), " does not fit a ", type_name<T>});
      return result;
    });
  }
}

template <host_tensor T>
T from_npy(const HostPlacement& host, const npy_array& file) {
  return {host, std::visit([](const auto& x) { return convert_exactly<T>(x); }, file.elements)};
}

/// A shape is a list of lengths, and a string a list of bytes.
template <class T>
  requires std::same_as<T, HostShape> || std::same_as<T, HostString>
T from_npy(const HostPlacement& host, const npy_array& file) {
  const auto list = from_npy<HostUint64Tensor>(host, file);
  if (list.rank() != 1)
    fail({"a ", type_name<T>, " is read from one axis, not from shape ", to_string(list.shape())});
  std::remove_cvref_t<decltype(std::declval<T>().value())> items;
  for (const std::uint64_t item : list.to_vector()) {
    if (std::same_as<T, HostString> && item > 255) fail({"a HostString is read from bytes"});
    items.push_back(static_cast<typename decltype(items)::value_type>(item));
  }
  return {host, items};
}

}  // namespace kerntab::detail
