#pragma once

/// Finds rows by the names in a call, as the compiler and a jump table would by types.

#include <kerntab/table/detail/rank.hpp>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "tables/table.hpp"

namespace kerntab::cli {

struct named_call {
  std::string op;
  std::string placement;            ///< With or without its "Placement"; empty when any will do.
  std::vector<std::string> inputs;  ///< As a row spells them, or as the types that are passed.
  std::string output{};             ///< Empty when any will do.
};

/// The form of an input, as a table file spells it.
detail::input_form form_of_input(std::string_view input);

class row_finder {
 public:
  explicit row_finder(const row_list& rows);

  /// The row that `rank` chooses on each placement, or else all that take the call there.
  [[nodiscard]] std::vector<const row_entry*> find(const named_call& call) const;

  /// The rows of an op, in order.
  [[nodiscard]] std::span<const row_entry* const> rows_of(std::string_view op) const;

  /// Whether some row takes or gives this type.
  [[nodiscard]] bool has_type(std::string_view type) const { return types_.contains(type); }

  /// The message for a call that has no row, with the nearest ones.
  [[nodiscard]] std::string miss(const named_call& call) const;

 private:
  using form_list = std::vector<detail::input_form>;
  /// By the types of the inputs that a call must name, which are not an `opt` or a last `vec`.
  using by_types = std::unordered_map<std::string, std::vector<const row_entry*>>;

  const row_list* rows_;
  std::unordered_map<std::string_view, std::map<form_list, by_types>> by_forms_;  ///< By op.
  std::unordered_map<std::string_view, std::vector<const row_entry*>> by_op_;
  std::unordered_set<std::string_view> types_;
};

}  // namespace kerntab::cli
