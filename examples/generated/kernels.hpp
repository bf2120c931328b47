#pragma once

// The generated header includes this file, after the types and the ops.

#include <numbers>

namespace shapes::area_kernels {

Number of_square(auto& /*session*/, Cpu, const Square& x) { return x.width * x.width; }
Number of_circle(auto& /*session*/, Cpu, const Circle& x) {
  return std::numbers::pi * x.width * x.width / 4;
}

Number of_many(auto& session, Cpu cpu, kerntab::vec<Square> all) {
  Number total = 0;
  for (const Square& one : all) total += area(session, cpu, one);
  return total;
}

}  // namespace shapes::area_kernels

namespace shapes::scale_kernels {

template <class Shape>
Shape any(auto& /*session*/, Cpu, double factor, const Shape& x) {
  return {factor * x.width};
}

}  // namespace shapes::scale_kernels

namespace shapes::unit_kernels {

/// Its rows differ only in output, so the table passes that.
template <class Shape>
Shape make(auto& /*session*/, Cpu) {
  return {1};
}

}  // namespace shapes::unit_kernels
