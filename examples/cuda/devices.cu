#include "kernels.hpp"

std::vector<Device> find_devices() {
  std::vector<Device> all(1);
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) return all;
  for (int number = 0; number != count; ++number) {
    Device& one = all.emplace_back(Device{number});
    require(cudaDeviceGetAttribute(&one.major, cudaDevAttrComputeCapabilityMajor, number));
    require(cudaSetDevice(number));
    require(cudaStreamCreate(&one.stream));
  }
  return all;
}
