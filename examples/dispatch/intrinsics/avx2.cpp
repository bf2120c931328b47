#include <immintrin.h>

#include <numeric>

#include "kernels.hpp"

// NOLINTBEGIN(portability-simd-intrinsics): they are the point.
float sum_with_avx2(Session& /*session*/, kerntab::cpu::avx2, const Floats& x) {
  __m256 sums = _mm256_setzero_ps();
  auto next = x.begin();
  for (; x.end() - next >= 8; next += 8) sums = _mm256_add_ps(sums, _mm256_loadu_ps(&*next));
  float lanes[8];
  _mm256_storeu_ps(lanes, sums);
  // The portable kernel uses this template too.
  return std::accumulate(next, x.end(), std::accumulate(lanes, lanes + 8, 0.0F));
}
// NOLINTEND(portability-simd-intrinsics)
