/// Products and inverses of floating-point matrices, by BLAS and LAPACK. They read a matrix by
/// columns, and so see the transpose of ours.

#include <dlfcn.h>
#include <sys/mman.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <kerntab/tensor/detail/parallel.hpp>
#include <kerntab/tensor/matrix_product.hpp>
#include <vector>

#include "products/blas_threads.hpp"

// The Fortran names are those that every implementation has. A last `std::size_t` is the length of
// a character argument.
// NOLINTBEGIN(readability-identifier-naming)
template <class T>
using gemm = void(const char*, const char*, const int*, const int*, const int*, const T*, const T*,
                  const int*, const T*, const int*, const T*, T*, const int*, std::size_t,
                  std::size_t);
template <class T>
using gemv = void(const char*, const int*, const int*, const T*, const T*, const int*, const T*,
                  const int*, const T*, T*, const int*, std::size_t);
extern "C" {
gemm<float> sgemm_;
gemm<double> dgemm_;
gemv<float> sgemv_;
gemv<double> dgemv_;
void dgesv_(const int*, const int*, double*, const int*, int*, double*, const int*, int*);
}
// NOLINTEND(readability-identifier-naming)

namespace kerntab::detail {
namespace {

int blas_length(std::size_t length) {
  if (length > INT_MAX) fail({"an axis of ", length, " is past the ", INT_MAX, " that BLAS takes"});
  return static_cast<int>(length);
}

/// How many of OpenBLAS's work areas the limit on memory has room for, up to `wanted`. It would
/// wait for ever for one that it cannot get.
std::size_t room_for_work_areas(std::size_t wanted) {
  constexpr std::size_t area = std::size_t{144} << 20U;  // With a thread's stack.
  for (; wanted != 0; --wanted) {
    void* const trial = mmap(nullptr, wanted * area, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (trial != MAP_FAILED && munmap(trial, wanted * area) == 0) return wanted;
  }
  fail({"out of memory for the work area of BLAS"});
}

/// The number of threads that OpenBLAS would read from the environment.
std::size_t asked_of_openblas() {
  for (const char* name : {"OPENBLAS_NUM_THREADS", "GOTO_NUM_THREADS", "OMP_NUM_THREADS"}) {
    const char* const text = std::getenv(name);
    if (const long count = text != nullptr ? std::strtol(text, nullptr, 10) : 0; count > 0)
      return static_cast<std::size_t>(count);
  }
  return SIZE_MAX;
}

/// OpenBLAS has threads of its own. Unless we are told otherwise, their number is left to it.
void prepare_blas() {
  [[maybe_unused]] static const bool once = [] {
    void* const set = dlsym(RTLD_DEFAULT, "openblas_set_num_threads");
    if (set == nullptr) return true;
    const std::size_t threads = room_for_work_areas(std::min(usable_cores(), asked_of_openblas()));
    if (blas_threads_are_ours || thread_cap() != 0)
      reinterpret_cast<void (*)(int)>(set)(static_cast<int>(threads));
    return true;
  }();
}

template <class T>
void multiply_floats(gemm<T>* by_matrix, gemv<T>* by_vector, T* out, const T* left, const T* right,
                     product_size size) {
  const int rows = blas_length(size.rows);
  const int inner = blas_length(size.inner);
  const int columns = blas_length(size.columns);
  if (rows == 0 || inner == 0 || columns == 0) {
    std::fill_n(out, size.rows * size.columns, T{0});
    return;
  }
  prepare_blas();
  const T one = 1;
  const T zero = 0;
  const int step = 1;
  if (rows != 1 && columns != 1)
    return by_matrix("N", "N", &columns, &rows, &inner, &one, right, &columns, left, &inner, &zero,
                     out, &columns, 1, 1);
  std::fill_n(out, size.rows * size.columns,
              zero);  // Some versions multiply what is there by zero.
  if (columns == 1)
    return by_vector("T", &inner, &rows, &one, left, &inner, right, &step, &zero, out, &step, 1);
  by_vector("N", &columns, &inner, &one, right, &columns, left, &step, &zero, out, &step, 1);
}

}  // namespace

void multiply(float* out, const float* left, const float* right, product_size size) {
  multiply_floats(sgemm_, sgemv_, out, left, right, size);
}

void multiply(double* out, const double* left, const double* right, product_size size) {
  multiply_floats(dgemm_, dgemv_, out, left, right, size);
}

void invert_matrix(double* out, const double* matrix, std::size_t side) {
  if (side == 0) return;
  prepare_blas();
  const int length = blas_length(side);
  std::vector<double> factors(matrix, matrix + side * side);
  std::vector<int> pivots(side);
  std::fill_n(out, side * side, 0);
  for (std::size_t i = 0; i != side; ++i) out[i * side + i] = 1;
  int zero_pivot = 0;
  dgesv_(&length, &length, factors.data(), &length, pivots.data(), out, &length, &zero_pivot);
  if (zero_pivot != 0) fail({"the matrix is singular"});
}

}  // namespace kerntab::detail
