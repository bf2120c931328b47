#pragma once

/// The levels of processor, as placements. This is the library's only test of the processor.

#include <cstdlib>
#include <kerntab/dispatch/best_of.hpp>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/placement.hpp>
#include <string>

namespace kerntab::detail {

/// Whether the environment's KERNTAB_CPU leaves this level, counted from the baseline's 0.
[[gnu::cold]] inline bool cap_allows(int level) {
  const char* const cap = std::getenv("KERNTAB_CPU");
  if (cap == nullptr || *cap == '\0') return true;
  int named = 0;
  for (const std::string_view name : {"baseline", "avx2", "avx512"}) {
    if (name == cap) return level <= named;
    ++named;
  }
  fail({"KERNTAB_CPU is ", quote(cap), ", but must be baseline, avx2 or avx512"});
}

}  // namespace kerntab::detail

namespace kerntab::cpu {

/// Any processor that the program was built for.
struct baseline {};

#ifdef __x86_64__

// Features by name: g++ inlines nothing into a function that has another `arch`.
#define KERNTAB_DETAIL_V3 "avx2,fma,bmi,bmi2,f16c,lzcnt,movbe,popcnt"

/// The level x86-64-v3: AVX2, FMA, BMI and F16C.
struct avx2 : baseline {
  KERNTAB_TUNED_FOR(KERNTAB_DETAIL_V3);

  static bool available() {
    __builtin_cpu_init();                       // For a caller that runs before main.
#if defined(__clang__) && __clang_major__ < 18  // It has no name for the level.
    return detail::cap_allows(1) && __builtin_cpu_supports("avx2") &&
           __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
#else
    return detail::cap_allows(1) && __builtin_cpu_supports("x86-64-v3");
#endif
  }
};

/// The level x86-64-v4: AVX-512 F, BW, CD, DQ and VL.
struct avx512 : avx2 {
  KERNTAB_TUNED_FOR(KERNTAB_DETAIL_V3 ",avx512f,avx512bw,avx512cd,avx512dq,avx512vl");

  static bool available() {
    return avx2::available() && detail::cap_allows(2) && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  }
};

#undef KERNTAB_DETAIL_V3

/// The levels of this architecture, from the baseline up.
using levels = types<baseline, avx2, avx512>;
/// A placement for `dispatch`: `cpu::best()` is the highest level that this processor has, and that
/// the environment's `KERNTAB_CPU` allows.
using best = best_of<avx512, avx2, baseline>;

#else

using levels = types<baseline>;
using best = best_of<baseline>;

#endif

}  // namespace kerntab::cpu
