// An op whose output type follows from both inputs.

#include <cstdio>
#include <stdexcept>

#include "tensor.hpp"

// clang-format off
struct Cpu {};
KERNTAB_OP(Add, add);

/// A float cannot hold every int32, so those two give a double, as in NumPy.
template <class A, class B>
using Promoted = std::conditional_t<std::is_same_v<A, B>, A, double>;

template <class T>
struct Owned {
  Tensor tensor;
  operator Tensor() const { return tensor; }
};

template <class Out>
Owned<Out> add_each(auto& /*session*/, Cpu, auto a, auto b) {
  if (a.size != b.size) throw kerntab::error("the sizes differ");
  return {generate<Out>(a.size, [&](std::size_t i) { return Out(a.data[i]) + Out(b.data[i]); })};
}

KERNTAB_FAMILY(AddRows, Add, ((A, Numbers), (B, Numbers)),
  (Cpu, (View<A>, View<B>) -> Owned<Promoted<A, B>>, runtime, add_each<Promoted<A, B>>));

using Session = kerntab::eager_session<AddRows>;
static_assert(kerntab::covers<Session, Add, Cpu, Tensor, Tensor>);

Tensor operator+(const Tensor& a, const Tensor& b) {
  return kerntab::dispatch<Tensor>(add, Session{}, Cpu{}, a, b);
}
// clang-format on

int main() try {
  const Tensor large = generate<std::int32_t>(1, [](std::size_t) { return 16777217; });
  const Tensor mixed = large + counting<float>(1);
  const Tensor same = counting<float>(1) + counting<float>(1);
  std::printf("dtype %d: %.1f\n", static_cast<int>(mixed.dtype),
              *static_cast<double*>(mixed.data.get()));
  std::printf("dtype %d: %.1f\n", static_cast<int>(same.dtype),
              *static_cast<float*>(same.data.get()));
} catch (const std::exception& failure) {
  return std::puts(failure.what());
}
