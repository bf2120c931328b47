#pragma once

/// Note: which row takes a call.
///
/// Every way of calling chooses its row here. Each knows types in its own form, as C++ types, ids
/// or names, and so says only how an argument is related to an input. Rows are compared input by
/// input. A plain input is better than a `mut`, an `opt` or a whole `vec`, and those are better
/// than an item of a `vec`. A row wins if it is no worse than any other at any input, and better at
/// one.

#include <cstddef>
#include <cstdint>
#include <kerntab/table/inputs.hpp>
#include <span>

namespace kerntab::detail {

/// What an argument is to an input of a row, whose operand type is `T`.
enum class relation : unsigned char {
  unrelated,
  same,      ///< A `T`.
  optional,  ///< A `T` that may be absent: a `std::optional`, a pointer, or nothing at all.
  list,      ///< Any number of `T`, side by side.
  unopened,  ///< A `T` whose `alternatives` other rows name, and which this row takes as it is.
};

/// How well a row takes a call. Each mask has one bit for each input. A set bit is a penalty, and a
/// worse match also sets the milder penalties. Inputs past the 64th share the last bit.
struct ranking {
  bool takes = false;
  std::uint64_t marked = 0;
  std::uint64_t as_item = 0;
  std::uint64_t unopened_and_marked = 0;

  friend constexpr bool operator==(const ranking&, const ranking&) = default;
};

/// Ranks a row whose inputs have these forms, for a call of so many arguments. `relate(input,
/// argument)` gives the relation at those positions. With `may_spread`, the call may pass the items
/// of a last `vec` one by one.
template <class Relate>
constexpr ranking rank(std::span<const input_form> row, std::size_t arguments, Relate relate,
                       bool may_spread = true) {
  ranking made{true};
  for (std::size_t at = 0; at != row.size(); ++at) {
    const std::uint64_t bit = std::uint64_t{1} << (at < 63 ? at : 63);
    const relation given = at < arguments ? relate(at, at) : relation::unrelated;
    const bool is_list = row[at] == input_form::variadic;
    if (is_list && may_spread && at + 1 == row.size() &&
        (given != relation::list || arguments != row.size())) {
      for (std::size_t item = at; item < arguments; ++item) {
        if (relate(at, item) != relation::same) return {};
      }
      // Later bits too, so that a row without this input is better even when there is no item.
      return {true, made.marked | -bit, -bit, made.unopened_and_marked};
    }
    if (given == relation::unopened) {
      made.as_item |= bit;
      if (row[at] != input_form::plain) made.unopened_and_marked |= bit;
    } else if (given != (is_list ? relation::list : relation::same) &&
               (given != relation::optional || row[at] != input_form::optional)) {
      return {};
    }
    if (given == relation::unopened || row[at] != input_form::plain) made.marked |= bit;
  }
  return arguments == row.size() ? made : ranking{};
}

/// The winner among the rows that are offered, in whatever order.
template <class Row>
class best_row {
 public:
  constexpr void offer(const Row& rival, const ranking& its) {
    if (!its.takes) return;
    // A row is no worse than any other when it has the best of them all at each input.
    const ranking best = {true, best_.marked & its.marked, best_.as_item & its.as_item,
                          best_.unopened_and_marked & its.unopened_and_marked};
    if (best != best_) winners_ = 0;
    if (its == best && winners_++ == 0) row_ = rival;
    best_ = best;
  }

  [[nodiscard]] constexpr bool has_any() const { return best_.takes; }
  [[nodiscard]] constexpr bool has_winner() const { return winners_ == 1; }
  /// The winner, or else one of the rows that were offered.
  [[nodiscard]] constexpr const Row& row() const { return row_; }

 private:
  Row row_{};
  ranking best_ = {false, ~std::uint64_t{0}, ~std::uint64_t{0}, ~std::uint64_t{0}};
  std::size_t winners_ = 0;
};

}  // namespace kerntab::detail
