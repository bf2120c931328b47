#pragma once

// One op on a processor and on a GPU. Only the shard that nvcc compiles sees the GPU's code.

#include <kerntab/core.hpp>
#include <kerntab/dispatch.hpp>
#include <span>

// [table]
struct Cpu {};
struct Cuda {
  static bool available();
};

KERNTAB_OP(Scale, scale, (float, factor));

template <class T>
const char* scale_on(auto& /*session*/, Cpu, float factor, std::span<T> x) {
  for (T& one : x) one *= factor;
  return "the CPU";
}
template <class T>
const char* scale_on(auto& session, Cuda, float factor, std::span<T> x);

// clang-format off
KERNTAB_FAMILY(Rows, Scale, ((P, kerntab::types<Cpu, Cuda>), (T, kerntab::types<float, double>)),
  (P, (std::span<T>) -> const char*, runtime, scale_on<T>));
// clang-format on

using Session = kerntab::linked_session<Rows>;

#ifdef __CUDACC__
#include "on_gpu.cuh"
#endif
// [table]
