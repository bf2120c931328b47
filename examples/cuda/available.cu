#include "kernels.hpp"

bool Cuda::available() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count != 0;
}
