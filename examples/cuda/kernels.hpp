#pragma once

// One op on a processor and on two generations of GPU. Only the shards, which nvcc compiles, see
// the GPU's code.

#include <kerntab/dispatch.hpp>
#include <span>
#include <vector>

struct Device {
  int number = -1;  // Or else it is the processor.
  int major = 0;    // Its compute capability.
  struct CUstream_st* stream = nullptr;
};

struct Cpu {};
struct Sm80 {
  Device device;
};
struct Sm90 : Sm80 {};

template <>
struct kerntab::alternatives<Device> {
  using list = types<Cpu, Sm80, Sm90>;
  static std::size_t index(const Device& x) {
    return x.number < 0 ? 0 : x.major >= 9 ? 2 : x.major == 8 ? 1 : 3;
  }
  template <class P>
  static P get(const Device& x) {
    P placement;
    if constexpr (!std::is_empty_v<P>) placement.device = x;
    return placement;
  }
  static std::string describe(const Device& x) { return "cuda:" + std::to_string(x.number); }
};

std::vector<Device> find_devices();

KERNTAB_OP(Scale, scale, (float, factor));

template <class T>
void scale_on(auto& /*session*/, Cpu, float factor, std::span<T> x) {
  for (T& one : x) one *= factor;
}
// nvcc takes no __device__ lambda in a function that has an `auto` parameter.
template <class T>
void scale_on(kerntab::session_base& session, Sm80 on, float factor, std::span<T> x);

// clang-format off
KERNTAB_FAMILY(Rows, Scale, ((P, kerntab::types<Cpu, Sm80, Sm90>), (T, kerntab::types<float, double>)),
  (P, (std::span<T>) -> void, runtime, scale_on<T>));
// clang-format on

using Session = kerntab::linked_session<Rows>;

#ifdef __CUDACC__
#include "on_gpu.cuh"
#endif
