#pragma once

// One tensor class with a dtype field, and the typed views of it that kernels take.

#include <cstdint>
#include <kerntab/dispatch.hpp>
#include <memory>
#include <string>

namespace inference {

using Reals = kerntab::types<float, double>;
using Numbers = kerntab::types<std::int8_t, std::int32_t, float, double>;

/// In the order of `Numbers`.
enum class Dtype { int8, int32, float32, float64 };
using Dtypes = kerntab::values<Dtype::int8, Dtype::int32, Dtype::float32, Dtype::float64>;
template <class Code>
using element_of = boost::mp11::mp_at_c<Numbers, static_cast<std::size_t>(Code::value)>;

template <class T>
struct View {
  using element = T;
  T* items;
  std::size_t rows, columns;

  T& operator()(std::size_t row, std::size_t column) const { return items[row * columns + column]; }
};

struct Tensor {
  Dtype dtype{};
  std::size_t rows = 0, columns = 0;
  std::shared_ptr<void> items;

  /// Makes this a new matrix of zeros.
  template <class T>
  View<T> allocate(std::size_t new_rows, std::size_t new_columns) {
    const std::shared_ptr<T[]> made(new T[new_rows * new_columns]());
    *this = {static_cast<Dtype>(boost::mp11::mp_find<Numbers, T>::value), new_rows, new_columns,
             made};
    return {made.get(), rows, columns};
  }
};

/// The file and line that the runtime is at.
inline std::string place;

inline void require(bool holds, std::string_view complaint) {
  if (!holds) throw kerntab::error(std::string(complaint));
}

}  // namespace inference

template <>
struct kerntab::alternatives<inference::Tensor> {
  using list = boost::mp11::mp_transform<inference::View, inference::Numbers>;
  static auto index(const inference::Tensor& x) { return x.dtype; }
  template <class T>
  static T get(const inference::Tensor& x) {
    return {static_cast<typename T::element*>(x.items.get()), x.rows, x.columns};
  }
};
