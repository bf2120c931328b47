#pragma once

// The ops and their kernels. Each kernel is written once, and a row on `cpu::levels` is compiled
// for each level of processor.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <functional>
#include <kerntab/cpu.hpp>
#include <limits>
#include <vector>

#include "tensor.hpp"

namespace inference {

using kerntab::cpu::baseline, kerntab::cpu::levels, kerntab::opt;

KERNTAB_OP(Fill, fill, (std::size_t, rows), (std::size_t, columns),
           (std::span<const double>, numbers));
KERNTAB_OP(Cast, cast);
KERNTAB_OP(Add, add);
KERNTAB_OP(Mul, mul);
KERNTAB_OP(Linear, linear);
KERNTAB_OP(Relu, relu, (double, slope));
KERNTAB_OP(Softmax, softmax, (double, temperature));
KERNTAB_OP(Print, print);

template <class T>
Tensor generate(std::size_t rows, std::size_t columns, auto item_at) {
  Tensor made;
  T* const items = made.allocate<T>(rows, columns).items;
  for (std::size_t i = 0; i != rows * columns; ++i) items[i] = static_cast<T>(item_at(i));
  return made;
}

template <class T>
Tensor filled(auto& /*session*/, baseline, std::size_t rows, std::size_t columns,
              std::span<const double> numbers, auto /*dtype*/) {
  using limits = std::numeric_limits<T>;
  for (const double x : numbers) {
    require(
        x >= limits::lowest() && x <= limits::max() && (!limits::is_integer || x == std::floor(x)),
        "a number does not fit the dtype");
  }
  return generate<T>(rows, columns, [&](std::size_t i) { return numbers[i]; });
}

template <class To>
Tensor converted(auto& /*session*/, baseline, auto x, auto /*dtype*/) {
  return generate<To>(x.rows, x.columns, [&](std::size_t i) { return x.items[i]; });
}

template <class Out, class Operation>
Tensor pairwise(auto& /*session*/, baseline, auto x, auto y) {
  require(x.rows == y.rows && x.columns == y.columns, "the shapes differ");
  return generate<Out>(x.rows, x.columns, [&](std::size_t i) {
    return Operation{}(static_cast<Out>(x.items[i]), static_cast<Out>(y.items[i]));
  });
}

/// Multiplies a tile of the result, whose sums stay in registers, so that each weight that is
/// loaded serves several rows. Without that the loop waits for memory at every level.
template <std::size_t Rows, std::size_t Columns, class T>
void multiply_tile(View<T> x, View<T> weight, View<T> y, std::size_t row, std::size_t column) {
  using lanes [[gnu::vector_size(Columns * sizeof(T))]] = T;
  lanes sums[Rows];
  for (std::size_t i = 0; i != Rows; ++i) std::memcpy(&sums[i], &y(row + i, column), sizeof(lanes));
  for (std::size_t k = 0; k != x.columns; ++k) {
    lanes weights;
    std::memcpy(&weights, &weight(k, column), sizeof(lanes));
    for (std::size_t i = 0; i != Rows; ++i) sums[i] += x(row + i, k) * weights;
  }
  for (std::size_t i = 0; i != Rows; ++i) std::memcpy(&y(row + i, column), &sums[i], sizeof(lanes));
}

/// The size of a vector register at the level that this file is compiled for.
#if defined(__AVX512F__)
constexpr std::size_t vector_bytes = 64;
#elif defined(__AVX2__)
constexpr std::size_t vector_bytes = 32;
#else
constexpr std::size_t vector_bytes = 16;
#endif

template <std::size_t Columns, class T>
void multiply_columns(View<T> x, View<T> weight, View<T> y, std::size_t column) {
  std::size_t row = 0;
  for (; row + 8 <= y.rows; row += 8) multiply_tile<8, Columns>(x, weight, y, row, column);
  for (; row != y.rows; ++row) multiply_tile<1, Columns>(x, weight, y, row, column);
}

/// Each sum has the same order at every level, so the results are equal to the bit.
template <class T>
Tensor multiplied(auto& /*session*/, baseline, View<T> x, View<T> weight, const View<T>* bias) {
  require(x.columns == weight.rows, "the weights do not fit the input");
  require(!bias || (bias->rows == 1 && bias->columns == weight.columns), "the bias does not fit");
  Tensor made;
  const View<T> y = made.allocate<T>(x.rows, weight.columns);
  for (std::size_t i = 0; bias && i != x.rows; ++i) std::copy_n(bias->items, y.columns, &y(i, 0));
  constexpr std::size_t width = vector_bytes / sizeof(T);
  std::size_t column = 0;
  for (; column + width <= y.columns; column += width)
    multiply_columns<width>(x, weight, y, column);
  for (; column != y.columns; ++column) multiply_columns<1>(x, weight, y, column);
  return made;
}

template <class T>
Tensor rectified(auto& /*session*/, baseline, double slope, View<T> x) {
  return generate<T>(x.rows, x.columns, [&](std::size_t i) {
    return x.items[i] * (x.items[i] < 0 ? static_cast<T>(slope) : 1);
  });
}

template <class T>
Tensor row_softmax(auto& /*session*/, baseline, double temperature, View<T> x) {
  require(temperature > 0, "the temperature must be above 0");
  Tensor made;
  const View<T> y = made.allocate<T>(x.rows, x.columns);
  for (std::size_t i = 0; i != x.rows; ++i) {
    const T highest = *std::max_element(&x(i, 0), &x(i, 0) + x.columns);
    T sum = 0;
    for (std::size_t j = 0; j != x.columns; ++j)
      sum += y(i, j) = static_cast<T>(std::exp((x(i, j) - highest) / temperature));
    for (std::size_t j = 0; j != x.columns; ++j) y(i, j) /= sum;
  }
  return made;
}

void print_rows(auto& /*session*/, baseline, auto x) {
  for (std::size_t i = 0; i != x.rows * x.columns; ++i)
    std::printf("%.17g%c", static_cast<double>(x.items[i]), (i + 1) % x.columns == 0 ? '\n' : ' ');
}

// clang-format off
KERNTAB_FAMILY(FillRows, Fill, ((D, Dtypes)), (baseline, (D) -> Tensor, runtime, filled<element_of<D>>));
KERNTAB_FAMILY(CastRows, Cast, ((P, levels), (T, Numbers), (D, Dtypes)) requires (std::is_floating_point_v<element_of<D>>),
  (P, (View<T>, D) -> Tensor, runtime, converted<element_of<D>>));
KERNTAB_FAMILY(AddRows, Add, ((P, levels), (A, Reals), (B, Numbers)),
  (P, (View<A>, View<B>) -> Tensor, runtime, pairwise<std::common_type_t<A, B>, std::plus<>>));
KERNTAB_FAMILY(MulRows, Mul, ((P, levels), (A, Reals), (B, Numbers)),
  (P, (View<A>, View<B>) -> Tensor, runtime, pairwise<std::common_type_t<A, B>, std::multiplies<>>));
KERNTAB_FAMILY(LinearRows, Linear, ((P, levels), (T, Reals)), (P, (View<T>, View<T>, opt<View<T>>) -> Tensor, runtime, multiplied<T>));
KERNTAB_FAMILY(ReluRows, Relu, ((P, levels), (T, Reals)), (P, (View<T>) -> Tensor, runtime, rectified<T>));
KERNTAB_FAMILY(SoftmaxRows, Softmax, ((T, Reals)), (baseline, (View<T>) -> Tensor, runtime, row_softmax<T>));
KERNTAB_FAMILY(PrintRows, Print, ((T, Numbers)), (baseline, (View<T>) -> void, runtime, print_rows));
// clang-format on

struct Kernels : kerntab::registry<FillRows, CastRows, AddRows, MulRows, LinearRows, ReluRows,
                                   SoftmaxRows, PrintRows> {};
using Session = kerntab::linked_session<Kernels>;

}  // namespace inference
