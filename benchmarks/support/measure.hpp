#pragma once

/// A benchmark is named "case|implementation". All implementations of a case must report the same
/// checksum, which run.py checks.

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>

namespace bench {

inline thread_local std::size_t allocations = 0;

/// Depends on the order of the elements, and fits the double that carries it.
template <class Elements>
std::uint64_t checksum(const Elements& elements) {
  std::uint64_t sum = 0;
  std::uint64_t weight = 0;
  for (const auto element : elements) sum += ++weight * static_cast<std::uint64_t>(element);
  return sum % 1000000007;
}

/// Times `step()`, and reports `sum(step())`.
template <class Step, class Sum>
void measure(benchmark::State& state, Step step, Sum sum) {
  const auto result = static_cast<double>(sum(step()));
  const std::size_t before = allocations;
  for ([[maybe_unused]] auto iteration : state) {
    auto&& value = step();
    benchmark::DoNotOptimize(&value);
    benchmark::ClobberMemory();
  }
  const auto count = static_cast<double>(allocations - before);
  state.counters["allocations"] = {count, benchmark::Counter::kAvgIterations};
  state.counters["checksum"] = {result, benchmark::Counter::kAvgThreads};
}

template <class Run>
benchmark::internal::Benchmark* add(const std::string& name, const std::string& implementation,
                                    Run run) {
  auto* const added =
      benchmark::RegisterBenchmark((name + '|' + implementation).c_str(), run)->UseRealTime();
  // Instructions are counted as the difference between two runs of fixed lengths.
  const char* const steps = std::getenv("KERNTAB_BENCH_STEPS");
  return steps != nullptr ? added->Iterations(std::stol(steps)) : added;
}

}  // namespace bench
