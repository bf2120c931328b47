#include <cstddef>
#include <thread>

#include "support/measure.hpp"

// Counts allocations, whether through `new` or `malloc`.
#ifdef __GLIBC__
extern "C" void* __libc_malloc(std::size_t);  // NOLINT(bugprone-reserved-identifier)
extern "C" void* malloc(std::size_t size) noexcept {
  ++bench::allocations;
  return __libc_malloc(size);
}
#endif

int main(int argc, char** argv) {
  // `shared_ptr` skips its atomics until a thread has existed, which would flatter whoever uses it.
  std::thread([] {}).join();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
