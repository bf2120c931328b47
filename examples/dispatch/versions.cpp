// One op in several versions, as ONNX's opsets have them.

#include <algorithm>
#include <cstdio>

#include "tensor.hpp"

// clang-format off
struct Cpu {};
KERNTAB_OP(Relu, relu);

template <class T>
void rectify(auto& /*session*/, Cpu, auto /*version*/, View<T> x) {
  for (std::size_t i = 0; i != x.size; ++i) x.data[i] = std::max(x.data[i], T{0});
}

// A version is named by the last opset that it serves. Integers came with opset 14.
using Opsets = kerntab::values<13, 21>;

KERNTAB_FAMILY(ReluRows, Relu, ((Last, Opsets), (T, Numbers)) requires (Last::value >= 14 || std::is_floating_point_v<T>),
  (Cpu, (Last, View<T>) -> void, runtime, rectify<T>));

/// False when that opset has no Relu of this dtype, or is newer than any that the table knows.
bool run_relu(int opset, const Tensor& x) {
  return kerntab::try_dispatch(relu, kerntab::eager_session<ReluRows>{}, Cpu{}, kerntab::up_to<Opsets>(opset), x);
}
// clang-format on

int main() {
  for (const int opset : {6, 13, 14, 22}) {
    std::printf("opset %d: float %d, int32 %d\n", opset,
                static_cast<int>(run_relu(opset, counting<float>(2))),
                static_cast<int>(run_relu(opset, counting<std::int32_t>(2))));
  }
}
