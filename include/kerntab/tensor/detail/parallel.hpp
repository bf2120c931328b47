#pragma once

#include <pthread.h>
#include <unistd.h>

#include <cstddef>
#include <kerntab/dispatch/levels.hpp>

namespace kerntab::detail {

/// The levels for loops that wait for memory, which AVX-512 would make no faster.
#ifdef __x86_64__
using for_memory = best_of<cpu::avx2, cpu::baseline>;
#else
using for_memory = cpu::best;
#endif

/// Below this many bytes, starting a thread costs more than it saves.
inline constexpr std::size_t parallel_bytes = std::size_t{4} << 20U;

inline bool worth_two_threads([[maybe_unused]] std::size_t bytes) {
#ifdef KERNTAB_SINGLE_THREADED
  return false;
#else
  return bytes >= parallel_bytes && sysconf(_SC_NPROCESSORS_ONLN) > 1;
#endif
}

/// Calls `work(0)` and `work(1)`, at once if a thread can be had. `work` must not throw. The thread
/// lives for this call only, so there is no pool to outlive a `fork` or an unloaded library; and
/// POSIX threads spare every user's file the time that <thread> takes to compile.
template <class Work>
void run_halves(Work work) {
  pthread_t helper{};
  const auto second_half = [](void* job) -> void* {
    (*static_cast<Work*>(job))(1);
    return nullptr;
  };
  const bool started = pthread_create(&helper, nullptr, second_half, &work) == 0;
  work(0);
  if (started) {
    pthread_join(helper, nullptr);
  } else {
    work(1);
  }
}

/// Calls `work(first, last)` on [0, count), in two parts when its `bytes` make that pay.
template <class Work>
void split_range(std::size_t count, std::size_t bytes, Work work) {
  if (!worth_two_threads(bytes)) return work(0, count);
  static_cast<void>(cpu::best::index());  // Here, where a bad KERNTAB_CPU can be reported.
  const std::size_t cuts[] = {0, count / 2, count};
  run_halves([&](std::size_t half) { work(cuts[half], cuts[half + 1]); });
}

}  // namespace kerntab::detail
