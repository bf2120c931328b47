// A PyTorch extension. After torch.ops.load_library, its ops are torch.ops.by_table.rms_norm and
// torch.ops.by_table.add_scaled. A tensor's dtype and its device choose the row.

#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <c10/core/DeviceGuard.h>
#include <torch/library.h>
#ifdef WITH_CUDA
#include <c10/cuda/CUDAStream.h>
#endif

#include "kernels.hpp"

template <>
struct kerntab::alternatives<at::Tensor> {
  using list = types<Rows<float>, Rows<double>>;
  static constexpr std::array keys{at::kFloat, at::kDouble};
  static at::ScalarType key(const at::Tensor& x) { return x.scalar_type(); }
  template <class View>
  static View get(const at::Tensor& x) {
    const auto length = static_cast<std::size_t>(x.dim() == 0 ? 1 : x.size(-1));
    const std::size_t count = length == 0 ? 0 : static_cast<std::size_t>(x.numel()) / length;
    return {x.data_ptr<typename View::element>(), count, length};
  }
  static std::string describe(const at::Tensor& x) { return c10::toString(x.scalar_type()); }
};

template <>
struct kerntab::alternatives<c10::Device> {
  using list = Devices;
  static std::size_t index(c10::Device device) {
    return device.is_cpu() ? 0 : device.is_cuda() ? 1 : 2;
  }
  template <class Placement>
  static Placement get([[maybe_unused]] c10::Device device) {
    Placement placement{};
#ifdef WITH_CUDA
    if constexpr (std::is_same_v<Placement, Cuda>)
      placement.stream = c10::cuda::getCurrentCUDAStream(device.index());
#endif
    return placement;
  }
  static std::string describe(c10::Device device) { return device.str(); }
};

namespace {

template <class Op>
at::Tensor call(const Op& op, double attribute, const at::Tensor& x, const at::Tensor& y) {
  TORCH_CHECK(x.device() == y.device(), "the operands are on ", x.device(), " and ", y.device());
  const c10::DeviceGuard on_device(x.device());
  const at::Tensor dense = x.contiguous();
  at::Tensor out = at::empty_like(dense);
  kerntab::dispatch(op, Session{}, x.device(), attribute, dense, y.contiguous(), out);
  return out;
}

at::Tensor torch_rms_norm(const at::Tensor& x, const at::Tensor& weights, double epsilon) {
  TORCH_CHECK(x.dim() > 0 && weights.dim() == 1 && weights.size(0) == x.size(-1),
              "there must be one weight for each column");
  return call(rms_norm, epsilon, x, weights);
}

at::Tensor torch_add_scaled(const at::Tensor& x, const at::Tensor& y, double factor) {
  return call(add_scaled, factor, x, y.expand_as(x));
}

}  // namespace

TORCH_LIBRARY(by_table, library) {
  library.def("rms_norm", torch_rms_norm);
  library.def("add_scaled", torch_add_scaled);
}
