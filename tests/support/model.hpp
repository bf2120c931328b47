#pragma once

/// A naive tensor that tests take their expected values from. It shares no code with the library.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace test {

__extension__ using number = __int128;
using sizes = std::vector<std::size_t>;

struct model {
  sizes shape;
  std::vector<number> values;

  bool operator==(const model&) const = default;
};

struct range {
  std::optional<std::int64_t> start, end;
  std::int64_t step = 1;
};

std::size_t count_of(const sizes& shape);
std::string text_of(const model& x);
std::string text_of(const std::vector<range>& ranges);

/// Holds 0, 1, 2, ... in row-major order.
model positions(const sizes& shape);

// These give nothing where the op is an error.
std::optional<model> model_slice(const model& x, const std::vector<range>& ranges, bool moose_rule);
std::optional<model> model_index(const model& x, std::size_t axis, std::size_t index);

model model_concat(const std::vector<model>& parts, std::size_t axis);
model model_broadcast(const model& x, const sizes& shape);

sizes random_shape(std::mt19937_64& random);
/// Mostly valid, with extreme bounds and steps among them.
std::vector<range> random_ranges(std::mt19937_64& random, const sizes& shape);

}  // namespace test
