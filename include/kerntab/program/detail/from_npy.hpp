#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <kerntab/tensor/convert.hpp>
#include <kerntab/tensor/elementwise.hpp>
#include <kerntab/tensor/npy_array.hpp>
#include <kerntab/values/host.hpp>
#include <variant>

namespace kerntab::detail {

/// The same numbers as the elements of `T`, or an error. A negative one may wrap into a ring.
template <host_tensor T>
T from_npy(const HostPlacement& host, const npy_array& file) {
  constexpr bool ring = std::same_as<T, HostRing64Tensor> || std::same_as<T, HostRing128Tensor>;
  if constexpr (std::same_as<T, HostRing128Tensor>) {
    // This is how such numbers are written, since .npy has no type for them.
    const auto* const halves = std::get_if<ndarray<std::uint64_t>>(&file.elements);
    if (file.type == npy_type::uint64 && halves->rank() != 0 &&
        halves->shape()[halves->rank() - 1] == 2) {
      const std::size_t last = halves->rank() - 1;
      return {host,
              zip_elements<uint128>(
                  [](std::uint64_t low, std::uint64_t high) { return uint128{high} << 64U | low; },
                  halves->index_axis(last, 0), halves->index_axis(last, 1))};
    }
  }
  const auto convert = [](const auto& x) {
    return convert_exactly<typename T::value_type>(x, join({"a ", type_name<T>}), ring_sign::none,
                                                   ring ? ring_sign::either : ring_sign::none);
  };
  return {host, std::visit(convert, file.elements)};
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

/// A key or a seed is a list of 16 bytes.
template <class T>
  requires std::same_as<T, HostPrfKey> || std::same_as<T, HostSeed>
T from_npy(const HostPlacement& host, const npy_array& file) {
  const std::string given = from_npy<HostString>(host, file).value();
  block bytes{};
  if (given.size() != bytes.size())
    fail({"a ", type_name<T>, " is read from 16 bytes, not from ", given.size()});
  std::memcpy(bytes.data(), given.data(), bytes.size());
  return {host, bytes};
}

}  // namespace kerntab::detail
