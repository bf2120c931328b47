// Calls the extension's ops through PyTorch's dispatcher, beside PyTorch's own, on each device.

#include <ATen/Context.h>
#include <ATen/core/Tensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/randn.h>

#include <iostream>

namespace {

at::Tensor by_table(const char* name, const at::Tensor& x, const at::Tensor& y, double attribute) {
  return c10::Dispatcher::singleton()
      .findSchemaOrThrow(name, "")
      .typed<at::Tensor(const at::Tensor&, const at::Tensor&, double)>()
      .call(x, y, attribute);
}

void check_on(c10::Device device) {
  for (const at::ScalarType dtype : {at::kFloat, at::kDouble}) {
    for (const std::int64_t length : {0, 1, 33, 700}) {
      const auto options = at::device(device).dtype(dtype);
      const at::Tensor x = at::randn({length, 5}, options).t();  // It is not dense.
      const at::Tensor y = at::randn({length}, options);
      const at::Tensor normalised = x.mul(x.square().mean(-1, true).add(1e-3).rsqrt()).mul(y);
      TORCH_CHECK(by_table("by_table::rms_norm", x, y, 1e-3).allclose(normalised, 1e-5, 1e-6),
                  "rms_norm differs");
      TORCH_CHECK(by_table("by_table::add_scaled", x, y, 2.5).allclose(x.add(y, 2.5), 1e-5, 1e-6),
                  "add_scaled differs");
    }
  }
  std::cout << "on " << device << ", both ops give what PyTorch does\n";
}

}  // namespace

int main() try {
  at::manual_seed(1);
  check_on(at::kCPU);
#ifdef WITH_CUDA
  for (c10::DeviceIndex number = 0; number != static_cast<int>(at::getNumGPUs()); ++number)
    check_on({at::kCUDA, number});
#endif
  const at::Tensor x = at::randn({2});
  try {
    by_table("by_table::add_scaled", x, x.to(at::kDouble), 1);
  } catch (const std::exception& miss) {
    std::cout << miss.what() << '\n';
    return 0;
  }
  std::cerr << "operands of two dtypes were not refused\n";
  return 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
