#include "support/model.hpp"

#include <algorithm>
#include <limits>

namespace test {
namespace {

/// Keeps the listed indexes of one axis.
model take(const model& x, std::size_t axis, const sizes& indexes) {
  const auto middle = x.shape.begin() + static_cast<std::ptrdiff_t>(axis);
  const std::size_t outer = count_of({x.shape.begin(), middle});
  const std::size_t inner = count_of({middle + 1, x.shape.end()});
  model out{x.shape, {}};
  out.shape[axis] = indexes.size();
  for (std::size_t o = 0; o != outer; ++o) {
    for (const std::size_t index : indexes) {
      for (std::size_t i = 0; i != inner; ++i)
        out.values.push_back(x.values.at((o * x.shape[axis] + index) * inner + i));
    }
  }
  return out;
}

/// Walks the axis one index at a time, in arithmetic too wide to overflow.
std::optional<sizes> chosen(const range& r, number length, bool moose_rule) {
  if (r.step == 0) return std::nullopt;
  const auto bound = [&](std::optional<std::int64_t> given, number fallback) -> number {
    if (!given) return fallback;
    return *given < 0 ? *given + length : *given;
  };
  number from = bound(r.start, 0);
  number to = bound(r.end, length);
  if (moose_rule) {
    if (std::min(from, to) < 0 || std::max(from, to) > length) return std::nullopt;
    if (r.step < 0) std::swap(--from, --to);
  } else if (r.step > 0) {
    from = std::max<number>(from, 0);
    to = std::min(to, length);
  } else {
    from = std::min(bound(r.start, length), length - 1);
    to = std::max<number>(bound(r.end, -1), -1);
  }
  sizes indexes;
  for (number i = from; r.step > 0 ? i < to : i > to; i += r.step)
    indexes.push_back(static_cast<std::size_t>(i));
  return indexes;
}

}  // namespace

std::size_t count_of(const sizes& shape) {
  std::size_t count = 1;
  for (const std::size_t length : shape) count *= length;
  return count;
}

std::string text_of(const model& x) {
  std::string text = "shape";
  for (const std::size_t length : x.shape) text += ' ' + std::to_string(length);
  text += ", low words";
  for (std::size_t i = 0; i != std::min<std::size_t>(x.values.size(), 40); ++i) {
    text += ' ' + std::to_string(static_cast<std::int64_t>(x.values[i]));
  }
  return text;
}

std::string text_of(const std::vector<range>& ranges) {
  std::string text;
  for (const range& r : ranges) {
    text += (r.start ? std::to_string(*r.start) : "") + ':' + (r.end ? std::to_string(*r.end) : "");
    text += ':' + std::to_string(r.step) + ',';
  }
  return text;
}

model positions(const sizes& shape) {
  model out{shape, {}};
  for (std::size_t i = 0; i != count_of(shape); ++i) out.values.push_back(i);
  return out;
}

std::optional<model> model_slice(const model& x, const std::vector<range>& ranges,
                                 bool moose_rule) {
  if (moose_rule ? ranges.size() != x.shape.size() : ranges.size() > x.shape.size())
    return std::nullopt;
  model out = x;
  for (std::size_t axis = 0; axis != ranges.size(); ++axis) {
    const auto indexes = chosen(ranges[axis], x.shape[axis], moose_rule);
    if (!indexes) return std::nullopt;
    out = take(out, axis, *indexes);
  }
  return out;
}

std::optional<model> model_index(const model& x, std::size_t axis, std::size_t index) {
  if (axis >= x.shape.size() || index >= x.shape[axis]) return std::nullopt;
  model out = take(x, axis, {index});
  out.shape.erase(out.shape.begin() + static_cast<std::ptrdiff_t>(axis));
  return out;
}

model model_concat(const std::vector<model>& parts, std::size_t axis) {
  model out{parts[0].shape, {}};
  out.shape[axis] = 0;
  for (const model& part : parts) out.shape[axis] += part.shape[axis];
  const std::size_t outer =
      count_of({out.shape.begin(), out.shape.begin() + static_cast<std::ptrdiff_t>(axis)});
  for (std::size_t o = 0; o != outer; ++o) {
    for (const model& part : parts) {
      const std::size_t run = part.values.size() / outer;
      for (std::size_t i = 0; i != run; ++i) out.values.push_back(part.values[o * run + i]);
    }
  }
  return out;
}

model model_broadcast(const model& x, const sizes& shape) {
  model out = x;
  out.shape.insert(out.shape.begin(), shape.size() - x.shape.size(), 1);
  for (std::size_t axis = 0; axis != shape.size(); ++axis) {
    if (out.shape[axis] != shape[axis]) out = take(out, axis, sizes(shape[axis], 0));
  }
  return out;
}

sizes random_shape(std::mt19937_64& random) {
  constexpr std::size_t long_axes[] = {0, 9, 63, 64, 67, 130, 700};
  sizes shape(random() % 8 == 0 ? 7 : random() % 4);
  for (std::size_t& length : shape) length = 1 + random() % (shape.size() > 3 ? 2 : 4);
  if (!shape.empty() && shape.size() < 4 && random() % 2 == 0)
    shape[random() % shape.size()] = long_axes[random() % std::size(long_axes)];
  return shape;
}

std::vector<range> random_ranges(std::mt19937_64& random, const sizes& shape) {
  using limits = std::numeric_limits<std::int64_t>;
  constexpr std::int64_t extremes[] = {limits::min(), limits::max(), limits::min() + 1, 0,
                                       1000,          -1000};
  constexpr std::int64_t steps[] = {1, 1, 1, -1, -1, 2, 2, -2, 3, -5};
  const auto rarely = [&] { return random() % 24 == 0; };
  std::vector<range> ranges(rarely() ? random() % (shape.size() + 2) : shape.size());
  for (std::size_t axis = 0; axis != ranges.size(); ++axis) {
    const std::size_t length = axis < shape.size() ? shape[axis] : 1;
    const auto bound = [&]() -> std::optional<std::int64_t> {
      if (rarely()) return extremes[random() % std::size(extremes)];
      if (random() % 3 != 0) return std::nullopt;
      return static_cast<std::int64_t>(random() % (2 * length + 1) - length);
    };
    ranges[axis] = {
        bound(), bound(),
        rarely() ? extremes[random() % std::size(extremes)] : steps[random() % std::size(steps)]};
  }
  return ranges;
}

}  // namespace test
