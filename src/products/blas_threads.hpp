#pragma once

namespace kerntab::detail {

/// Set by a program that has kept OpenBLAS from starting its threads. The first product then does.
inline bool blas_threads_are_ours = false;

}  // namespace kerntab::detail
