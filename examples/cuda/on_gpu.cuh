#pragma once

#include <stdexcept>

// A typed call works in device code too, and costs nothing there.
struct Thread {};
template <class T>
__device__ T times(auto& /*session*/, Thread, float factor, T x) {
  return x * factor;
}
KERNTAB_FAMILY(ThreadRows, Scale, ((T, kerntab::types<float, double>)), (Thread, (T) -> T, runtime, times<T>));

template <class T>
__global__ void scale_each(float factor, T* x, std::size_t count) {
  const std::size_t i = blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
  if (i < count) x[i] = scale(kerntab::eager_session<ThreadRows>{}, Thread{}, factor, x[i]);
}

inline void require(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class T>
const char* scale_on(auto& /*session*/, Cuda, float factor, std::span<T> x) {
  T* copy = nullptr;
  require(cudaMalloc(&copy, x.size_bytes()));
  require(cudaMemcpy(copy, x.data(), x.size_bytes(), cudaMemcpyHostToDevice));
  scale_each<<<x.size() / 256 + 1, 256>>>(factor, copy, x.size());
  require(cudaGetLastError());
  require(cudaMemcpy(x.data(), copy, x.size_bytes(), cudaMemcpyDeviceToHost));
  require(cudaFree(copy));
  return "the GPU";
}
