// Each mistake is behind a macro, whose comment is the name in its first error.

#include <kerntab/core.hpp>

// [table]
struct Cpu {};
KERNTAB_OP(Halve, halve);

template <class Out>
Out half_of(auto& /*session*/, Cpu, double x) {
  return static_cast<Out>(x / 2);
}

// clang-format off
KERNTAB_KERNELS(HalveRows, Halve,
  (Cpu, (double) -> double, runtime, half_of<double>),
  (Cpu, (double) -> float, runtime, half_of<float>),
);
// clang-format on
// [table]

#if defined(DUPLICATE)  // duplicate_row
KERNTAB_KERNELS(MoreRows, Halve, (Cpu, (double)->float, runtime, half_of<float>));
#elif defined(WRONG_PARAMETERS)  // kernel_not_callable
KERNTAB_KERNELS(MoreRows, Halve, (Cpu, (double, double)->double, runtime, half_of<double>));
#elif defined(WRONG_RESULT)      // kernel_returns_wrong_type
KERNTAB_KERNELS(MoreRows, Halve, (Cpu, (int)->int, runtime, half_of<double>));
#else
using MoreRows = HalveRows;
#endif

int main() {
  using Session = kerntab::eager_session<kerntab::registry<HalveRows, MoreRows>>;
  static_assert(kerntab::verify<Session>());
  Session session;
#if defined(NO_ROW)  // no_kernel_for
  halve(session, Cpu{}, 3);
#elif defined(AMBIGUOUS)  // ambiguous_output_use_as
  halve(session, Cpu{}, 3.0);
#endif
  return halve.as<float>(session, Cpu{}, 3.0) == 1.5F ? 0 : 1;
}
