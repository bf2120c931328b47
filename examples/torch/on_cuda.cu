// The rows on Cuda. A GPU's configuration is no argument of the op, so the processor needs no row
// for it. The row chooses it instead, by a dispatch of its own on a second op.

#include <stdexcept>

#include "kernels.hpp"

namespace {

constexpr unsigned most_blocks = 65535;

void require_launched() {
  if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess)
    throw std::runtime_error(cudaGetErrorString(status));
}

unsigned blocks_for(std::size_t count) { return count < most_blocks ? count + 1 : most_blocks; }

template <class T, int Threads>
__global__ void normalise(double epsilon, Rows<T> x, Rows<T> weights, Rows<T> out) {
  __shared__ double sums[Threads];
  for (std::size_t row = blockIdx.x; row < x.count; row += gridDim.x) {
    const T* const in = x.data + row * x.length;
    double squares = 0;
    for (std::size_t i = threadIdx.x; i < x.length; i += Threads) squares += double{in[i]} * in[i];
    sums[threadIdx.x] = squares;
    for (unsigned half = Threads / 2; half != 0; half /= 2) {
      __syncthreads();
      if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    __syncthreads();
    const auto scale = static_cast<T>(rsqrt(sums[0] / x.length + epsilon));
    __syncthreads();
    for (std::size_t i = threadIdx.x; i < x.length; i += Threads)
      out.data[row * x.length + i] = in[i] * scale * weights.data[i];
  }
}

template <class T>
__global__ void add_each(T factor, Rows<T> x, Rows<T> y, Rows<T> out) {
  const std::size_t step = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < x.count * x.length; i += step)
    out.data[i] = x.data[i] + factor * y.data[i];
}

}  // namespace

// [configurations]
KERNTAB_OP(LaunchNorm, launch_norm, (double, epsilon));
using Threads = kerntab::values<32, 128, 512>;

template <class T, class N>
void launch_with(kerntab::session_base&, Cuda on, double epsilon, Rows<T> x, Rows<T> weights, Rows<T> out, N) {
  normalise<T, N::value><<<blocks_for(x.count), N::value, 0, on.stream>>>(epsilon, x, weights, out);
}
KERNTAB_FAMILY(Launches, LaunchNorm, ((T, Floats), (N, Threads)),
  (Cuda, (Rows<T>, Rows<T>, Rows<T>, N) -> void, runtime, launch_with<T, N>));

template <class T>
void rms_norm_on(kerntab::session_base&, Cuda on, double epsilon, Rows<T> x, Rows<T> weights, Rows<T> out) {
  const int threads = x.length < 512 ? static_cast<int>(x.length) : 512;
  kerntab::eager_session<Launches> launches;
  kerntab::dispatch(launch_norm, launches, on, epsilon, x, weights, out, kerntab::up_to<Threads>(threads));
  require_launched();
}
// [configurations]

template <class T>
void add_scaled_on(kerntab::session_base&, Cuda on, double factor, Rows<T> x, Rows<T> y, Rows<T> out) {
  add_each<<<blocks_for(x.count * x.length / 256), 256, 0, on.stream>>>(static_cast<T>(factor), x, y, out);
  require_launched();
}

template void rms_norm_on(kerntab::session_base&, Cuda, double, Rows<float>, Rows<float>, Rows<float>);
template void rms_norm_on(kerntab::session_base&, Cuda, double, Rows<double>, Rows<double>, Rows<double>);
template void add_scaled_on(kerntab::session_base&, Cuda, double, Rows<float>, Rows<float>, Rows<float>);
template void add_scaled_on(kerntab::session_base&, Cuda, double, Rows<double>, Rows<double>, Rows<double>);
