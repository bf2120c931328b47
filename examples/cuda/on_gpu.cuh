#pragma once

#include <stdexcept>

// A typed call works in device code too, and costs nothing there.
struct Thread {};
template <class T>
__device__ T times(auto& /*session*/, Thread, float factor, T x) {
  return x * factor;
}
KERNTAB_FAMILY(ThreadRows, Scale, ((T, kerntab::types<float, double>)), (Thread, (T) -> T, runtime, times<T>));

template <class Work>
__global__ void for_each(std::size_t count, Work work) {
  const std::size_t i = blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
  if (i < count) work(i);
}

inline void require(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

// Each level's shard has its own copy of this function, which launches the code for its own GPU.
template <class T>
void scale_on(kerntab::session_base& /*session*/, Sm80 on, float factor, std::span<T> x) {
  const cudaStream_t stream = on.device.stream;
  T* items = nullptr;
  require(cudaSetDevice(on.device.number));
  require(cudaMallocAsync(&items, x.size_bytes(), stream));
  require(cudaMemcpyAsync(items, x.data(), x.size_bytes(), cudaMemcpyHostToDevice, stream));
  for_each<<<x.size() / 256 + 1, 256, 0, stream>>>(x.size(), [=] __device__(std::size_t i) {
    items[i] = scale(kerntab::eager_session<ThreadRows>{}, Thread{}, factor, items[i]);
  });
  require(cudaGetLastError());
  require(cudaMemcpyAsync(x.data(), items, x.size_bytes(), cudaMemcpyDeviceToHost, stream));
  require(cudaFreeAsync(items, stream));
  require(cudaStreamSynchronize(stream));
}
