#pragma once

// The ops and their rows, which know nothing of PyTorch.

#include <cmath>
#include <kerntab/dispatch.hpp>

struct Cpu {};
struct Cuda {
  struct CUstream_st* stream;
};

// Dense rows of equal length.
template <class T>
struct Rows {
  using element = T;
  T* data;
  std::size_t count;
  std::size_t length;
};

// For operands (x, weights, out): each row of x over its root mean square, times the weights.
KERNTAB_OP(RmsNorm, rms_norm, (double, epsilon));

// For operands (x, y, out): x + factor y.
KERNTAB_OP(AddScaled, add_scaled, (double, factor));

template <class T>
void rms_norm_on(kerntab::session_base& /*session*/, Cpu, double epsilon, Rows<T> x,
                 Rows<T> weights, Rows<T> out) {
  for (std::size_t row = 0; row != x.count; ++row) {
    const T* const in = x.data + row * x.length;
    double squares = 0;
    for (std::size_t i = 0; i != x.length; ++i) squares += double{in[i]} * in[i];
    const auto scale =
        static_cast<T>(1 / std::sqrt(squares / static_cast<double>(x.length) + epsilon));
    for (std::size_t i = 0; i != x.length; ++i)
      out.data[row * x.length + i] = in[i] * scale * weights.data[i];
  }
}

template <class T>
void add_scaled_on(kerntab::session_base& /*session*/, Cpu, double factor, Rows<T> x, Rows<T> y,
                   Rows<T> out) {
  for (std::size_t i = 0; i != x.count * x.length; ++i)
    out.data[i] = x.data[i] + static_cast<T>(factor) * y.data[i];
}

// These are defined in on_cuda.cu.
template <class T>
void rms_norm_on(kerntab::session_base& session, Cuda on, double epsilon, Rows<T> x,
                 Rows<T> weights, Rows<T> out);
template <class T>
void add_scaled_on(kerntab::session_base& session, Cuda on, double factor, Rows<T> x, Rows<T> y,
                   Rows<T> out);

#ifdef WITH_CUDA
using Devices = kerntab::types<Cpu, Cuda>;
#else
using Devices = kerntab::types<Cpu>;
#endif
using Floats = kerntab::types<float, double>;

// clang-format off
KERNTAB_FAMILY(RmsNormRows, RmsNorm, ((P, Devices), (T, Floats)),
  (P, (Rows<T>, Rows<T>, Rows<T>) -> void, runtime, rms_norm_on<T>));
KERNTAB_FAMILY(AddScaledRows, AddScaled, ((P, Devices), (T, Floats)),
  (P, (Rows<T>, Rows<T>, Rows<T>) -> void, runtime, add_scaled_on<T>));
// clang-format on

using Session = kerntab::eager_session<kerntab::registry<RmsNormRows, AddScaledRows>>;
