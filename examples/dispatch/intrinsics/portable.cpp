#include <numeric>

#include "kernels.hpp"

float sum_portably(Session& /*session*/, kerntab::cpu::baseline, const Floats& x) {
  return std::accumulate(x.begin(), x.end(), 0.0F);
}
