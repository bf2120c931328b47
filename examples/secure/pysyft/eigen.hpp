#pragma once

// Another library's matrix, sliced where it lies.

#include <Eigen/Core>
#include <kerntab/kerntab.hpp>
#include <kerntab/tensor/resolve_slice.hpp>

namespace syft {

using namespace kerntab;

// [foreign]
using AnyStride = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;

/// It views a matrix, which must outlive it, and writes through to it.
using EigenView = Eigen::Map<Eigen::MatrixXd, Eigen::Unaligned, AnyStride>;

inline EigenView view_of(Eigen::MatrixXd& matrix) {
  return {matrix.data(), matrix.rows(), matrix.cols(), AnyStride(matrix.rows(), 1)};
}

EigenView slice_view(auto& /*session*/, const HostPlacement&, const SliceInfo& ranges,
                     EigenView x) {
  const auto walks = resolve_slice(
      ranges, {static_cast<std::size_t>(x.rows()), static_cast<std::size_t>(x.cols())});
  const auto index = [](std::size_t position) { return static_cast<Eigen::Index>(position); };
  return {
      x.data() + index(walks[0].start) * x.innerStride() + index(walks[1].start) * x.outerStride(),
      index(walks[0].count), index(walks[1].count),
      AnyStride(walks[1].step * x.outerStride(), walks[0].step * x.innerStride())};
}

// clang-format off
KERNTAB_KERNELS(EigenSliceRows, Slice, (HostPlacement, (EigenView) -> EigenView, runtime, slice_view));
// clang-format on
// [foreign]

}  // namespace syft
