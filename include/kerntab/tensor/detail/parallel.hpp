#pragma once

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <kerntab/dispatch/levels.hpp>
#include <kerntab/support/detail/message.hpp>

namespace kerntab::detail {

/// The levels for loops that wait for memory, which AVX-512 would make no faster.
#ifdef __x86_64__
using for_memory = best_of<cpu::avx2, cpu::baseline>;
#else
using for_memory = cpu::best;
#endif

/// A thread is worth starting for this many bytes.
inline constexpr std::size_t bytes_per_thread = std::size_t{2} << 20U;
inline constexpr std::size_t most_threads = 256;

/// The number in KERNTAB_THREADS, or 0 when that is unset or empty.
inline std::size_t thread_cap() {
  const char* const setting = std::getenv("KERNTAB_THREADS");  // NOLINT(concurrency-mt-unsafe)
  if (setting == nullptr || *setting == '\0') return 0;
  char* end = nullptr;
  const long cap = std::strtol(setting, &end, 10);
  if (cap < 1 || *end != '\0')
    fail({"KERNTAB_THREADS is ", quote(setting), ", and must be a number from 1 up"});
  return static_cast<std::size_t>(cap);
}

/// The cores that this thread may run on, up to the cap.
inline std::size_t usable_cores() {
  static const std::size_t cap = thread_cap();
  auto cores = static_cast<std::size_t>(std::max(1L, sysconf(_SC_NPROCESSORS_ONLN)));
#ifdef CPU_COUNT
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    cores = static_cast<std::size_t>(CPU_COUNT(&allowed));
#endif
  return std::min({cores, most_threads, cap == 0 ? cores : cap});
}

/// How many parts `split_range` makes.
inline std::size_t parts_for(std::size_t count, std::size_t bytes) {
  if (bytes < 2 * bytes_per_thread || count < 2) return 1;
  return std::min({usable_cores(), bytes / bytes_per_thread, count});
}

/// Calls `work(part)` for each part, at once where threads can be had. `work` must not throw. The
/// threads live for this call only, so there is no pool to outlive a `fork` or an unloaded library;
/// and POSIX threads spare every user's file the time that <thread> takes to compile.
template <class Work>
void run_parts(std::size_t parts, Work work) {
  struct job {
    Work* work;
    std::size_t part;
    pthread_t thread;
    bool started;
  } jobs[most_threads];
  const auto run = [](void* given) -> void* {
    const job& own = *static_cast<job*>(given);
    (*own.work)(own.part);
    return nullptr;
  };
  static_cast<void>(cpu::best::index());  // Here, where a bad KERNTAB_CPU can be reported.
  for (std::size_t part = 0; part != parts; ++part) {
    job& next = jobs[part] = {&work, part, {}, false};
    next.started = part != 0 && pthread_create(&next.thread, nullptr, run, &next) == 0;
  }
  for (std::size_t part = 0; part != parts; ++part) {
    if (jobs[part].started) {
      pthread_join(jobs[part].thread, nullptr);
    } else {
      work(part);
    }
  }
}

/// Where a part of [0, count) starts.
constexpr std::size_t start_of_part(std::size_t part, std::size_t parts, std::size_t count) {
  return part * (count / parts) + std::min(part, count % parts);
}

/// Calls `work(first, last)` on [0, count), in as many parts as its `bytes` pay for.
template <class Work>
void split_range(std::size_t count, std::size_t bytes, Work work) {
  const std::size_t parts = parts_for(count, bytes);
  if (parts == 1) return work(0, count);
  run_parts(parts, [&](std::size_t part) {
    work(start_of_part(part, parts, count), start_of_part(part + 1, parts, count));
  });
}

}  // namespace kerntab::detail
