#pragma once

/// The rows of a `dispatch` as constant data, and the choice among them. The same code runs while
/// compiling, to fill the table, and at run time for what the table leaves open.

#include <cstddef>
#include <kerntab/table/detail/rank.hpp>
#include <span>

namespace kerntab::detail {

/// What a call makes for an input, and destroys when the kernel has returned.
enum made_for_input : unsigned char {
  makes_nothing = 0,
  makes_view = 1,     ///< Anything that a const reference could point into.
  makes_mutable = 2,  ///< The same for any reference.
  makes_items = 4,    ///< Numbers or items, which a pointer or a span could point into.
  makes_owner = 8,    ///< An object with data of its own, which any view could point into.
};

/// Which types of an axis an input takes, by their indexes.
struct input_place {
  input_form form;
  bool is_unopened;  ///< It takes the argument itself, whatever that holds.
  unsigned char made;
  int own;    ///< The type that it names.
  int count;  ///< How many it takes.
  const relation* to_each;

  [[nodiscard]] constexpr relation to(std::size_t index, std::size_t length) const {
    return is_unopened ? relation::unopened : index < length ? to_each[index] : relation::unrelated;
  }
};

struct row_places {
  const input_place* const* on_axes;  ///< Null for a row that no such call can reach.
  bool gives_result;                  ///< Whether its output is the result that the call names.
};

inline constexpr std::size_t most_axes = 64;
inline constexpr std::size_t no_winner = ~std::size_t{0};

/// Chooses among the rows that take one combination of types.
class row_contest {
 public:
  constexpr row_contest(std::span<const std::size_t> lengths, const std::size_t* indexes)
      : lengths_(lengths), indexes_(indexes) {}

  constexpr void offer(std::size_t number, const row_places& row) {
    if (row.on_axes == nullptr) return;
    input_form forms[most_axes];
    for (std::size_t axis = 0; axis != lengths_.size(); ++axis)
      forms[axis] = row.on_axes[axis]->form;
    const ranking its = rank(
        {forms, lengths_.size()}, lengths_.size(),
        [&](std::size_t axis, std::size_t /*same*/) {
          return row.on_axes[axis]->to(indexes_[axis], lengths_[axis]);
        },
        false);
    // Under `best_of`, a row also serves the higher levels that have no matching row of their own.
    const int level = row.on_axes[0]->own;
    if (!its.takes || (all_.has_any() && level > level_)) return;
    if (level != level_) all_ = giving_result_ = {};
    level_ = level;
    all_.offer(number, its);
    if (row.gives_result) giving_result_.offer(number, its);
  }

  [[nodiscard]] constexpr bool has_any() const { return all_.has_any(); }

  /// A result that is named chooses among rows that the inputs leave tied.
  [[nodiscard]] constexpr std::size_t winner() const {
    return all_.has_winner()             ? all_.row()
           : giving_result_.has_winner() ? giving_result_.row()
                                         : no_winner;
  }

 private:
  std::span<const std::size_t> lengths_;
  const std::size_t* indexes_;
  int level_ = 0;
  best_row<std::size_t> all_;
  best_row<std::size_t> giving_result_;
};

}  // namespace kerntab::detail
