// One source for every level of processor, several kernels for one row, and a test of every row.

#include <cstdio>
#include <kerntab/cpu.hpp>

#include "tensor.hpp"

// clang-format off
// [levels]
KERNTAB_OP(Scale, scale, (double, factor));

template <class T>
void scale_each(auto& /*session*/, auto /*level*/, double factor, View<T> x) {
  for (std::size_t i = 0; i != x.size; ++i) x.data[i] *= static_cast<T>(factor);
}

KERNTAB_FAMILY(ScaleRows, Scale, ((P, kerntab::cpu::levels), (T, Floats)),
  (P, (View<T>) -> void, runtime, scale_each<T>));

void twice(const Tensor& x) {
  kerntab::eager_session<kerntab::cpu::inlined<ScaleRows>> session;
  kerntab::dispatch(scale, session, kerntab::cpu::best(), 2.0, x);
}
// [levels]

// [first-of]
using kerntab::cpu::baseline;

bool is_one(const kerntab::session_base& /*session*/, baseline, double factor, View<std::int32_t> /*x*/) {
  return factor == 1;
}
void leave(kerntab::session_base& /*session*/, baseline, double /*factor*/, View<std::int32_t> /*x*/) {}

KERNTAB_KERNELS(IntegerRows, Scale,
  (baseline, (View<std::int32_t>) -> void, runtime,
   kerntab::first_of(kerntab::when(is_one, leave), [](auto&&... x) { scale_each<std::int32_t>(x...); })));
// [first-of]

using Kernels = kerntab::cpu::inlined<kerntab::registry<ScaleRows, IntegerRows>>;

int count_wrong_rows() {
  int wrong = 0;
  kerntab::for_each_row<Kernels>([&]<class Row>(Row row) {
    using Input = boost::mp11::mp_front<typename Row::inputs>;
    if (!kerntab::is_available<typename Row::placement>()) return;

    const Tensor x = counting<typename Input::element>(100);
    const auto view = kerntab::alternatives<Tensor>::get<Input>(x);
    kerntab::op<typename Row::op>{}(kerntab::eager_session<Kernels>{}, typename Row::placement{}, 3.0, view);

    bool right = true;
    for (int i = 0; i != 100; ++i) right = right && static_cast<double>(view.data[i]) == 3 * (i + 1);
    std::printf("%s %s\n", right ? "ok" : "WRONG", to_string(row.info()).c_str());
    wrong += right ? 0 : 1;
  });
  return wrong;
}

#ifdef __x86_64__
// [own]
struct Vnni : kerntab::cpu::avx2 {
  KERNTAB_TUNED_FOR("avx2,fma,avxvnni");
  static bool available() { return avx2::available() && std::getenv("USE_VNNI") != nullptr; }
};
using Best = kerntab::best_of<Vnni, kerntab::cpu::avx2, kerntab::cpu::baseline>;
// [own]
static_assert(kerntab::covers<kerntab::eager_session<Kernels>, Scale, Best, Tensor>);
#endif
// clang-format on

int main() try {
  const Tensor x = counting<float>(100);
  twice(x);
  std::printf("%g\n", static_cast<float*>(x.data.get())[99]);
  return count_wrong_rows();
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
