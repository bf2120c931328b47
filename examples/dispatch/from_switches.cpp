// One kernel behind nested switch macros, as PyTorch and flash-attention have them, and behind a
// table.

#include <cstdio>
#include <cstdlib>

#include "tensor.hpp"

struct Cpu {};

// [kernel]
template <class T, std::size_t Width, bool Causal>
double attend_kernel(View<T> q) {
  double sum = 0;
  for (std::size_t i = 0; i != Width; ++i) sum += i < q.size && (!Causal || i == 0) ? q.data[i] : 0;
  return sum / Width;
}
// [kernel]

// clang-format off
#define AT_DISPATCH_FLOATING_TYPES(dtype, body) [&] {                        \
  switch (dtype) {                                                           \
    case Dtype::float32: { using scalar_t = float; return body(); }          \
    case Dtype::float64: { using scalar_t = double; return body(); }         \
    default: std::abort();                                                   \
  } }()
#define BOOL_SWITCH(condition, Name, ...) [&] {                              \
  if (condition) { static constexpr bool Name = true; return __VA_ARGS__(); } \
  static constexpr bool Name = false; return __VA_ARGS__(); }()

// [before]
double attend_by_switches(const Tensor& q, bool causal) {
  if (q.size > 128) std::abort();
  return AT_DISPATCH_FLOATING_TYPES(q.dtype, [&] {
    return BOOL_SWITCH(q.size <= 64, IsNarrow, [&] {
      return BOOL_SWITCH(causal, IsCausal, [&] {
        const View<scalar_t> view{static_cast<scalar_t*>(q.data.get()), q.size};
        return attend_kernel<scalar_t, IsNarrow ? 64 : 128, IsCausal>(view);
      });
    });
  });
}
// [before]

// [after]
KERNTAB_OP(Attend, attend);

template <class T, class Width, class Causal>
double attend_on_cpu(auto& /*session*/, Cpu, View<T> q, Width, Causal) {
  return attend_kernel<T, Width::value, Causal::value>(q);
}

KERNTAB_FAMILY(AttendRows, Attend, ((T, Floats), (Width, kerntab::values<64, 128>), (Causal, kerntab::values<false, true>)),
  (Cpu, (View<T>, Width, Causal) -> double, runtime, attend_on_cpu));

double attend_by_table(const Tensor& q, bool causal) {
  return kerntab::dispatch(attend, kerntab::eager_session<AttendRows>{}, Cpu{}, q,
                           kerntab::up_to<64, 128>(q.size), kerntab::among<false, true>(causal));
}
// [after]
// clang-format on

int main() try {
  for (const Tensor& q : {counting<float>(64), counting<double>(128)}) {
    for (const bool causal : {false, true})
      std::printf("%g %g\n", attend_by_switches(q, causal), attend_by_table(q, causal));
  }
  attend_by_table(counting<float>(200), true);
} catch (const kerntab::error& failure) {
  std::puts(failure.what());
}
