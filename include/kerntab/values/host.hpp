#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <kerntab/table/may_borrow.hpp>
#include <kerntab/tensor/ndarray.hpp>
#include <kerntab/values/placement.hpp>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace kerntab {
namespace detail {

/// An `ndarray` that one role holds. Equality is the array's: it ignores the placement.
template <class Derived, class T>
class host_array : public ndarray<T> {
 public:
  host_array(const HostPlacement& placement, std::initializer_list<nested<T>> items)
      : ndarray<T>(items), placement_(placement) {}
  host_array(const HostPlacement& placement, const std::vector<T>& elements, const extents& shape)
      : ndarray<T>(elements, shape), placement_(placement) {}
  /// A scalar: no axes and one element.
  template <class Number>
    requires std::constructible_from<nested<T>, Number> && (!std::is_class_v<Number>)
  host_array(const HostPlacement& placement, Number value)
      : host_array(placement, ndarray<T>{value}.index_axis(0, 0)) {}
  host_array(const HostPlacement& placement, const ndarray<T>& array)
      : ndarray<T>(array), placement_(placement) {}
  host_array(const HostPlacement& placement, ndarray<T>&& array)
      : ndarray<T>(std::move(array)), placement_(placement) {}

  template <class MakeLayout>
  host_array(const HostPlacement& placement, const ndarray<T>& parent, view_by<MakeLayout> view)
      : ndarray<T>(parent, view), placement_(placement) {}

  /// Views the caller's buffer, which must outlive, unchanged, the result and every view of it.
  static Derived borrow(const HostPlacement& placement, std::span<const T> elements,
                        const extents& shape)
    requires(!bit<T>)
  {
    return {placement, ndarray<T>::borrow(elements, shape)};
  }

  [[nodiscard]] const HostPlacement& placement() const { return placement_; }

  // As the array's own, on the same host.
  [[nodiscard]] Derived copy() const { return {placement_, ndarray<T>::copy()}; }
  [[nodiscard]] Derived slice(const SliceInfo& ranges) const {
    return slice_on(placement_, ranges);
  }
  [[nodiscard]] Derived index_axis(std::size_t axis, std::size_t index) const {
    return index_axis_on(placement_, axis, index);
  }

  // The same views on any host, built in place.
  [[nodiscard]] Derived slice_on(const HostPlacement& host, const SliceInfo& ranges) const {
    return {host, *this, view_by([&](const layout& whole) { return slice_layout(whole, ranges); })};
  }
  [[nodiscard]] Derived index_axis_on(const HostPlacement& host, std::size_t axis,
                                      std::size_t index) const {
    return {host, *this,
            view_by([=](const layout& whole) { return index_layout(whole, axis, index); })};
  }

 private:
  HostPlacement placement_;
};

/// Something small that one role holds. Equality ignores the placement, as for tensors.
template <class Derived, class T>
class host_value {
 public:
  using kerntab_host_value = Derived;  // Not for callers.

  host_value(const host_value&) = default;
  host_value(host_value&&) = default;
  host_value& operator=(const host_value&) = default;
  host_value& operator=(host_value&&) = default;
  /// Keys and seeds are wiped. Through a volatile, or the compiler would drop the stores.
  ~host_value() {
    if constexpr (std::is_same_v<T, std::array<std::uint8_t, 16>>) {
      for (volatile std::uint8_t& byte : value_) byte = 0;
    }
  }

  host_value(const HostPlacement& placement, T value)
      : value_(std::move(value)), placement_(placement) {}

  [[nodiscard]] const T& value() const { return value_; }
  [[nodiscard]] const HostPlacement& placement() const { return placement_; }

  friend bool operator==(const host_value& a, const host_value& b) { return a.value_ == b.value_; }

 private:
  T value_;
  HostPlacement placement_;
};

}  // namespace detail

// These are structs and not aliases, so that every message shows these names.

/// Bits and floats on one host.
struct HostBitTensor : detail::host_array<HostBitTensor, bool> {
  using host_array::host_array;
};
struct HostFloat32Tensor : detail::host_array<HostFloat32Tensor, float> {
  using host_array::host_array;
};
struct HostFloat64Tensor : detail::host_array<HostFloat64Tensor, double> {
  using host_array::host_array;
};
/// Unsigned integers on one host, such as indexes.
struct HostUint64Tensor : detail::host_array<HostUint64Tensor, std::uint64_t> {
  using host_array::host_array;
};
/// Arithmetic wraps modulo 2^64.
struct HostRing64Tensor : detail::host_array<HostRing64Tensor, std::uint64_t> {
  using host_array::host_array;
};
/// Arithmetic wraps modulo 2^128.
struct HostRing128Tensor : detail::host_array<HostRing128Tensor, uint128> {
  using host_array::host_array;
};

/// A tensor type that lives on one host.
template <class T>
concept host_tensor = std::derived_from<T, detail::host_array<T, typename T::value_type>>;

template <class T>
  requires host_tensor<T> || requires { requires __is_same(typename T::kerntab_host_value, T); }
inline constexpr bool may_borrow<T> = false;

/// The extents of a tensor, on one host.
struct HostShape : detail::host_value<HostShape, extents> {
  using host_value::host_value;
};

/// Text on one host, such as the key of a Load.
struct HostString : detail::host_value<HostString, std::string> {
  using host_value::host_value;
};

/// The result of an op that has none, such as Save.
struct HostUnit : detail::host_value<HostUnit, std::monostate> {
  using host_value::host_value;
};

/// 128 bits: a key, a seed or a nonce.
using block = std::array<std::uint8_t, 16>;

/// An AES key on one host, and a seed that is derived from one.
struct HostPrfKey : detail::host_value<HostPrfKey, block> {
  using host_value::host_value;
};
struct HostSeed : detail::host_value<HostSeed, block> {
  using host_value::host_value;
};

}  // namespace kerntab
