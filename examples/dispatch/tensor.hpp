#pragma once

// The tensor class of the examples in this folder.

#include <cstddef>
#include <cstdint>
#include <kerntab/dispatch.hpp>
#include <memory>

// [alternatives]
template <class T>
struct View {
  using element = T;
  T* data;
  std::size_t size;
};

enum class Dtype { int32, float32, float64 };

struct Tensor {
  Dtype dtype;
  std::shared_ptr<void> data;
  std::size_t size;
};

template <>
struct kerntab::alternatives<Tensor> {
  using list = kerntab::types<View<std::int32_t>, View<float>, View<double>>;
  static std::size_t index(const Tensor& x) { return static_cast<std::size_t>(x.dtype); }
  template <class T>
  static T get(const Tensor& x) {
    return {static_cast<typename T::element*>(x.data.get()), x.size};
  }
};
// [alternatives]

using Numbers = kerntab::types<std::int32_t, float, double>;
using Floats = kerntab::types<float, double>;

/// A tensor whose item `i` is `item_at(i)`.
template <class T>
Tensor generate(std::size_t size, auto item_at) {
  const std::shared_ptr<T[]> items(new T[size]);
  for (std::size_t i = 0; i != size; ++i) items.get()[i] = static_cast<T>(item_at(i));
  return {static_cast<Dtype>(boost::mp11::mp_find<Numbers, T>::value), items, size};
}

/// A tensor of 1, 2, 3 and so on.
template <class T>
Tensor counting(std::size_t size) {
  return generate<T>(size, [](std::size_t i) { return i + 1; });
}
