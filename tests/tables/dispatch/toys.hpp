#pragma once

// One tensor class with a dtype field, as kernel libraries have.

#include <cstddef>
#include <kerntab/cpu.hpp>
#include <string>
#include <vector>

namespace toys {

struct Cpu {};

template <class T>
struct View {
  using element = T;
  T* data;
  std::size_t size;
};

template <class T>
inline constexpr int code_of = std::is_same_v<T, float> ? 0
                               : std::is_same_v<T, int> ? 1
                                                        : 2;

struct Tensor {
  int dtype;
  void* data;
  std::size_t size;

  template <class T>
  Tensor(View<T> view) : dtype(code_of<T>), data(view.data), size(view.size) {}
  template <class T>
  explicit Tensor(std::vector<T>& items) : Tensor(View<T>{items.data(), items.size()}) {}
};

using Numbers = kerntab::types<float, int, double>;

/// A tensor of each dtype, with one element.
struct Samples {
  std::vector<float> floats{1.5F};
  std::vector<int> ints{20};
  std::vector<double> doubles{300.25};
  Tensor f{floats}, i{ints}, d{doubles};
};

}  // namespace toys

template <>
struct kerntab::alternatives<toys::Tensor> {
  using list = types<toys::View<float>, toys::View<int>, toys::View<double>>;
  static int index(const toys::Tensor& x) { return x.dtype; }
  template <class T>
  static T get(const toys::Tensor& x) {
    return {static_cast<typename T::element*>(x.data), x.size};
  }
};
