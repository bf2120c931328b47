#pragma once

#include <kerntab/cpu.hpp>
#include <vector>

// clang-format off
// [rows]
KERNTAB_OP(Sum, sum);

using Floats = std::vector<float>;
struct Session;

float sum_portably(Session& session, kerntab::cpu::baseline, const Floats& x);
float sum_with_avx2(Session& session, kerntab::cpu::avx2, const Floats& x);

KERNTAB_KERNELS(SumRows, Sum,
  (kerntab::cpu::baseline, (Floats) -> float, runtime, sum_portably),
  (kerntab::cpu::avx2, (Floats) -> float, runtime, sum_with_avx2));

struct Session : kerntab::linked_session<SumRows> {};
// [rows]
// clang-format on
