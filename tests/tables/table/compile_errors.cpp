// Each case is compiled with its macro defined; see support/compile_errors.py.

#include <kerntab/core.hpp>

struct Cpu {};
struct Gpu {};
struct Text {};

KERNTAB_OP(Length, length, (int, unit));

int as_int(auto& /*session*/, Cpu, int unit, const Text& /*x*/) { return unit; }
long as_long(auto& /*session*/, Cpu, int unit, const Text& /*x*/) { return unit; }

// clang-format off
KERNTAB_KERNELS(IntRows, Length, (Cpu, (Text) -> int, runtime, as_int));

#if defined(DUPLICATE_IN_ONE_TABLE)  // duplicate_row<Length, Cpu, long( int)? ?\(Text\)>
KERNTAB_KERNELS(MoreRows, Length, (Cpu, (Text) -> long, runtime, as_long), (Cpu, (Text) -> long, hybrid, as_long));
#elif defined(DUPLICATE_ACROSS_TABLES)  // duplicate_row<Length, Cpu, int ?\(Text\)>
KERNTAB_KERNELS(MoreRows, Length, (Cpu, (Text) -> int, runtime, as_int));
#elif defined(DUPLICATE_IN_A_LAZY_REGISTRY)  // duplicate_row<Length, Cpu, int ?\(Text\)>
KERNTAB_KERNELS(MoreRows, Length, (Cpu, (Text) -> int, runtime, as_int), (Cpu, (Text) -> long, runtime, as_long));
#elif defined(WRONG_PARAMETER)  // kernel_not_callable_for<Length, Cpu, int ?\(float\)>
KERNTAB_KERNELS(MoreRows, Length, (Cpu, (float) -> int, runtime, as_int));
#elif defined(WRONG_PLACEMENT)  // kernel_not_callable_for<Length, Gpu, int ?\(Text\)>
KERNTAB_KERNELS(MoreRows, Length, (Gpu, (Text) -> int, runtime, as_int));
#elif defined(WRONG_RESULT)  // kernel_returns_wrong_type<Length, Cpu, long( int)? ?\(Text\), int>
KERNTAB_KERNELS(MoreRows, Length, (Cpu, (Text) -> long, runtime, as_int));
#elif defined(WRONG_RESULT_AT_A_CALL)  // kernel_returns_wrong_type<Length, Cpu, long( int)? ?\(Text\), int>
KERNTAB_KERNELS(MoreRows, Length, (Cpu, (Text) -> long, runtime, as_int));
#elif defined(NARROWED_ATTRIBUTE)  // kernel_narrows_attribute<Length, Cpu, long( int)? ?\(Text\),
long by_short(auto& /*session*/, Cpu, short unit, const Text& /*x*/) { return unit; }
KERNTAB_KERNELS(MoreRows, Length, (Cpu, (Text) -> long, runtime, by_short));
#elif defined(MISSPELT_KIND)  // runtim\b
KERNTAB_KERNELS(MoreRows, Length, (Cpu, (Text) -> long, runtim, as_long));
#else
KERNTAB_KERNELS(MoreRows, Length, (Cpu, (Text) -> long, runtime, as_long));
#endif
// clang-format on

#ifdef DUPLICATE_IN_A_LAZY_REGISTRY
struct Kernels : kerntab::lazy_registry<IntRows, MoreRows> {};
#else
struct Kernels : kerntab::registry<IntRows, MoreRows> {};
#endif
using Session = kerntab::eager_session<Kernels>;

#ifndef WRONG_RESULT_AT_A_CALL
static_assert(kerntab::verify<Session>());
#endif

long calls(Session& session) {
#if defined(MISSING_TYPE)  // 12 lines: no_kernel_for<Length, Cpu, float>
  length(session, Cpu{}, 1, 2.0F);
#elif defined(MISSING_PLACEMENT)  // 12 lines: no_kernel_for<Length, Gpu, Text>
  length(session, Gpu{}, 1, Text{});
#elif defined(MISSING_ARITY)      // 12 lines: no_kernel_for<Length, Cpu, Text, Text>
  length(session, Cpu{}, 1, Text{}, Text{});
#elif defined(MISSING_OUTPUT)     // 12 lines: no_kernel_for<Length, Cpu, char ?\(Text\)>
  length.as<char>(session, Cpu{}, 1, Text{});
#elif defined(AMBIGUOUS)          // 12 lines: ambiguous_output_use_as<Length, Cpu, Text>
  length(session, Cpu{}, 1, Text{});
#endif
  return length.as<long>(session, Cpu{}, 1, Text{});
}
