/// As it is loaded, OpenBLAS starts a thread for each usable core, and each takes 128 MB of address
/// space and any signal. Most runs need none, so it is shown one core while it loads.

#ifdef __linux__
#include <sched.h>

#include "products/blas_threads.hpp"

namespace {

cpu_set_t allowed;

void show_one_core(int /*count*/, char** /*words*/, char** /*environment*/) {
  const int current = sched_getcpu();
  if (current < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t one{};
  CPU_SET(static_cast<unsigned>(current), &one);
  kerntab::detail::blas_threads_are_ours = sched_setaffinity(0, sizeof one, &one) == 0;
}

// The one runs before every library's constructors, and the other after them.
[[gnu::used, gnu::section(".preinit_array")]] const auto before_libraries = show_one_core;
[[gnu::constructor]] void show_all_cores() {
  if (kerntab::detail::blas_threads_are_ours) sched_setaffinity(0, sizeof allowed, &allowed);
}

}  // namespace
#endif
