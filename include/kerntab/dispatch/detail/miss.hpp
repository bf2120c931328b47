#pragma once

/// The error for a `dispatch` that finds no row. It is made from the table alone, so that no row
/// has to carry its names.

#include <cstddef>
#include <cstdint>
#include <kerntab/dispatch/dispatch_error.hpp>
#include <span>
#include <string>
#include <string_view>

namespace kerntab::detail {

struct given_argument {
  std::span<const std::string_view> names;  ///< Of the types that it can be.
  std::size_t index;
  std::string unlisted;  ///< What it is, when `index` is past those.
};

/// One of `values<...>` reads as its value.
constexpr std::string_view plain_name(std::string_view name) {
  if (!name.starts_with("std::integral_constant<")) return name;
  name.remove_prefix(name.rfind(' ') + 1);
  name.remove_suffix(1);
  return name;
}

struct op_outline {
  std::string_view name;
  std::size_t attributes;
};

/// The arguments of a call are its placement, its attributes and then its inputs.
struct missed_call {
  op_outline op;
  std::span<const given_argument> arguments;

  static constexpr std::size_t as_given = SIZE_MAX;

  [[nodiscard]] std::size_t index_in(std::size_t cell, std::size_t axis) const {
    if (cell == as_given) return arguments[axis].index;
    for (std::size_t later = arguments.size() - 1; later != axis; --later)
      cell /= arguments[later].names.size();
    return cell % arguments[axis].names.size();
  }

  [[nodiscard]] std::size_t differences(std::size_t cell) const {
    std::size_t count = 0;
    for (std::size_t axis = 0; axis != arguments.size(); ++axis)
      count += index_in(cell, axis) != arguments[axis].index ? 1U : 0U;
    return count;
  }

  [[gnu::cold, gnu::noinline]] void write(std::string& text, std::size_t cell) const {
    std::string_view before = " on ";
    text += op.name;
    for (std::size_t axis = 0; axis != arguments.size(); ++axis) {
      const given_argument& one = arguments[axis];
      const std::size_t index = index_in(cell, axis);
      if (axis != 0 && axis <= op.attributes && one.names.size() == 1) continue;
      (text += before) += index < one.names.size() ? plain_name(one.names[index]) : one.unlisted;
      if (axis == 0) text += std::string_view(cell == as_given ? " with (" : ": (");
      before = axis == 0 ? "" : ", ";
    }
    text += ')';
  }

  /// `cells` are those that have a row.
  [[noreturn, gnu::cold, gnu::noinline]] void raise(std::span<const std::uint32_t> cells) const {
    std::string text = "no kernel for ";
    write(text, as_given);
    text += std::string_view("; the nearest rows are:");
    std::size_t shown = 0;
    for (std::size_t distance = 1; distance <= arguments.size(); ++distance) {
      for (const std::size_t cell : cells) {
        if (differences(cell) == distance && shown++ < 3)
          write(text += std::string_view("\n  "), cell);
      }
    }
    raise_error(dispatch_error(dispatch_fault::not_found, static_cast<std::string&&>(text)));
  }
};

}  // namespace kerntab::detail
