#pragma once

/// The levels of processor, as placements. This is the library's only test of the processor.

#include <cstdlib>
#include <kerntab/dispatch/best_of.hpp>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/placement.hpp>
#include <kerntab/table/registry.hpp>
#include <string>

#ifdef __x86_64__
#include <cpuid.h>
#endif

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

#ifdef __x86_64__
/// How far up the levels the processor and the system go, from the baseline's 0. The compilers' own
/// test knows only some vendors.
[[gnu::cold]] inline int level_of_processor() {
  const auto has = [](unsigned leaf, std::size_t word, unsigned bits) {
    unsigned words[4] = {};
    return __get_cpuid_count(leaf, 0, words, words + 1, words + 2, words + 3) != 0 &&
           (words[word] & bits) == bits;
  };
  constexpr std::size_t ebx = 1;
  constexpr std::size_t ecx = 2;
  constexpr unsigned v2 =
      bit_SSE3 | bit_SSSE3 | bit_CMPXCHG16B | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT;
  if (!has(1, ecx, v2 | bit_FMA | bit_MOVBE | bit_OSXSAVE | bit_AVX | bit_F16C) ||
      !has(7, ebx, bit_BMI | bit_AVX2 | bit_BMI2) || !has(0x80000001, ecx, bit_LZCNT | bit_LAHF_LM))
    return 0;
  unsigned saved = 0;  // The registers that the system keeps for each thread.
  asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  if ((saved & 0x06U) != 0x06U) return 0;
  const unsigned v4 = bit_AVX512F | bit_AVX512DQ | bit_AVX512CD | bit_AVX512BW | bit_AVX512VL;
  return (saved & 0xE0U) == 0xE0U && has(7, ebx, v4) ? 2 : 1;
}
#endif

}  // namespace kerntab::detail

namespace kerntab::cpu {

/// Any processor that the program was built for.
struct baseline {};

/// The rows of `Kernels`, for a session that needs no build system: a row on a level is inlined
/// into a function that has that level's instructions. What is not inlined stays at the baseline,
/// so no wide vector may be passed to it.
template <kernel_set Kernels>
struct inlined {
  using tables = detail::tables_of_t<Kernels>;
  using kerntab_inlined_levels = void;  // Not for callers.
};

#ifdef __x86_64__

// Features by name: g++ inlines nothing into a function that has another `arch`.
#define KERNTAB_DETAIL_V3 "avx2,fma,bmi,bmi2,f16c,lzcnt,movbe,popcnt"

/// The level x86-64-v3: AVX2, FMA, BMI and F16C.
struct avx2 : baseline {
  KERNTAB_TUNED_FOR(KERNTAB_DETAIL_V3);

  static bool available() { return detail::cap_allows(1) && detail::level_of_processor() >= 1; }
};

/// The level x86-64-v4: AVX-512 F, BW, CD, DQ and VL.
struct avx512 : avx2 {
  KERNTAB_TUNED_FOR(KERNTAB_DETAIL_V3 ",avx512f,avx512bw,avx512cd,avx512dq,avx512vl");

  static bool available() { return detail::cap_allows(2) && detail::level_of_processor() >= 2; }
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

#if defined(__x86_64__) && defined(__AVX2__) && defined(__FMA__) && defined(__BMI2__) && \
    defined(__F16C__)
template <>
inline constexpr bool kerntab::compiled_for<kerntab::cpu::avx2> = true;
#if defined(__AVX512BW__) && defined(__AVX512CD__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
template <>
inline constexpr bool kerntab::compiled_for<kerntab::cpu::avx512> = true;
#endif
#endif
