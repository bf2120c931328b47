#pragma once

/// What every tensor library is asked to do. numpy_peer.py has the same cases.

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "support/measure.hpp"

namespace bench {

/// The views are `x[5]` and `x[1:30:2, 2:20, 4:28:3]` of a cube with this edge.
inline constexpr std::size_t edge = 32;

enum class pattern { rows, step_two, reversed, column, runs_of_three };

/// A view of a row-major matrix of 64-bit numbers, to be copied out.
struct copy_case {
  pattern view;
  std::size_t height;
  std::size_t width;
  std::size_t count;  ///< Elements in the view.
  bool fresh;         ///< Whether the output is allocated each time.
};

inline std::vector<std::int64_t> counting(std::size_t count) {
  std::vector<std::int64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// Registers `run(state, copy_case)` for every case.
template <class Run>
void add_copies(const std::string& implementation, Run run) {
  for (const auto& [size, n] :
       {std::pair{"64 KiB", std::size_t{1} << 13U}, {"64 MiB", std::size_t{1} << 23U}}) {
    for (const bool fresh : {false, true}) {
      const std::pair<std::string, copy_case> cases[] = {
          {"rows", {pattern::rows, 2 * n / 512, 512, n, fresh}},                // x[::2]
          {"step 2", {pattern::step_two, 1, 2 * n, n, fresh}},                  // x[:, ::2]
          {"reversed", {pattern::reversed, 1, n, n, fresh}},                    // x[:, ::-1]
          {"column", {pattern::column, n, 8, n, fresh}},                        // x[:, 3:4]
          {"runs of 3", {pattern::runs_of_three, n / 3, 4, n / 3 * 3, fresh}},  // x[:, :3]
      };
      for (const auto& named : cases) {
        add("copy " + named.first + ", " + size + (fresh ? ", fresh" : ", warm"), implementation,
            [run, one = named.second](benchmark::State& state) { run(state, one); });
      }
    }
  }
}

}  // namespace bench
