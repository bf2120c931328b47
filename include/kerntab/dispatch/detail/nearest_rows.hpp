#pragma once

/// The message for a call that has no row, however it was made. Each file that calls `dispatch`
/// compiles it, so it goes through one function that appends, and includes no algorithm.

#include <cstddef>
#include <kerntab/table/row_info.hpp>
#include <span>
#include <string>
#include <string_view>

namespace kerntab::detail {

/// Levenshtein's distance, on the first 64 characters of each.
[[gnu::cold, gnu::noinline]] inline std::size_t edit_distance(std::string_view a,
                                                              std::string_view b) {
  constexpr std::size_t longest = 64;
  const std::size_t width = b.size() < longest ? b.size() : longest;
  std::size_t costs[longest + 1];
  for (std::size_t j = 0; j <= width; ++j) costs[j] = j;
  for (std::size_t i = 0; i != a.size() && i != longest; ++i) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t j = 1; j <= width; ++j) {
      const std::size_t replaced = diagonal + (a[i] == b[j - 1] ? 0 : 1);
      const std::size_t skipped = 1 + (costs[j] < costs[j - 1] ? costs[j] : costs[j - 1]);
      diagonal = costs[j];
      costs[j] = replaced < skipped ? replaced : skipped;
    }
  }
  return costs[width];
}

/// Keeps the three rows that are most like a call. Both are a `row_info`, whose output may be
/// empty.
class nearest_rows {
 public:
  explicit nearest_rows(const row_info& given) : call(given) {}

  /// `note` follows the row in the message.
  [[gnu::cold, gnu::noinline]] void offer(const row_info& row, std::string_view note = {}) {
    const std::size_t other_op = edit_distance(call.op, row.op);
    if (other_op > 2) return;
    // The op counts most; then the number of parts that differ, and last how much they differ.
    std::size_t distance = 100000 * other_op + gap(call.placement, row.placement);
    for (std::size_t i = 0; i < call.inputs.size() || i < row.inputs.size(); ++i)
      distance += gap(i < call.inputs.size() ? call.inputs[i] : "",
                      i < row.inputs.size() ? row.inputs[i] : "");
    if (!call.output.empty()) distance += edit_distance(call.output, row.output);
    if (distance >= kept_[most - 1].distance) return;

    line added{distance, text_.size(), 0};
    write_row(text_, row, ": ");
    added.size = append(text_, note).size() - added.start;
    std::size_t place = 0;
    for (; kept_[place].distance <= distance; ++place) {
      if (text_of(kept_[place]) == text_of(added)) return;
    }
    for (std::size_t at = most - 1; at != place; --at) kept_[at] = kept_[at - 1];
    kept_[place] = added;
  }

  /// `opening`, the call, `remark`, and then the rows.
  [[nodiscard, gnu::cold, gnu::noinline]] std::string message(
      std::string_view opening = "no kernel for ", std::string_view remark = {}) const {
    std::string text;
    append(text, opening);
    write_row(text, call, " with ");
    append(text, remark);
    if (kept_[0].distance != none) append(text, "; the nearest rows are:");
    for (std::size_t at = 0; at != most && kept_[at].distance != none; ++at)
      append(append(text, "\n  "), text_of(kept_[at]));
    return text;
  }

  const row_info call;

 private:
  static constexpr std::size_t most = 3;
  static constexpr std::size_t none = ~std::size_t{0};

  struct line {
    std::size_t distance = none;
    std::size_t start = 0;
    std::size_t size = 0;
  };

  [[nodiscard]] std::string_view text_of(const line& one) const {
    return {text_.data() + one.start, one.size};
  }
  static std::size_t gap(std::string_view a, std::string_view b) {
    return a == b ? 0 : 100 + edit_distance(a, b);
  }

  std::string text_;  ///< Of every row that was ever among the nearest.
  line kept_[most];
};

}  // namespace kerntab::detail
