#pragma once

/// Vector loops are written once, with the compilers' vector types, and built twice: for the
/// baseline of the target and, on x86-64, for AVX2. The processor picks at run time.

namespace kerntab::detail {

enum class instruction_set : unsigned char { portable, avx2 };

inline instruction_set best_instruction_set() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return instruction_set::avx2;
#endif
  return instruction_set::portable;
}

#ifdef __x86_64__
template <class Loop, class... Arguments>
[[gnu::target("avx2")]] void run_with_avx2(Arguments... arguments) {
  Loop::run(arguments...);
}
#endif

/// Calls `Loop::run`, which must be `always_inline` so that it is compiled anew for each set.
template <class Loop, class... Arguments>
void run_vectorised([[maybe_unused]] instruction_set set, Arguments... arguments) {
#ifdef __x86_64__
  if (set == instruction_set::avx2) return run_with_avx2<Loop>(arguments...);
#endif
  Loop::run(arguments...);
}

}  // namespace kerntab::detail
