#pragma once

/// Finds rows by the names in a call, as the compiler and a jump table would by types.

#include <string>
#include <vector>

#include "tables/table.hpp"

namespace kerntab::cli {

struct named_call {
  std::string op;
  std::string placement;            ///< With or without its "Placement".
  std::vector<std::string> inputs;  ///< A variadic input is `T...`, or its items one by one.
  std::string output{};             ///< Empty when any will do.
};

class row_finder {
 public:
  explicit row_finder(const row_list& rows);

  /// Several when they differ only in output.
  [[nodiscard]] std::vector<const row_entry*> find(const named_call& call) const;

  /// The message for a call that has no row, with the nearest ones.
  [[nodiscard]] std::string miss(const named_call& call) const;

 private:
  const row_list* rows_;
  std::unordered_map<std::string_view, std::vector<const row_entry*>> by_op_;
};

}  // namespace kerntab::cli
