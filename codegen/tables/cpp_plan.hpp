#pragma once

/// A table in the names that generated code uses, each of them checked.

#include <map>
#include <string>
#include <vector>

#include "tables/gen_options.hpp"
#include "tables/table.hpp"

namespace kerntab::cli {

struct cpp_kernel {
  std::string scope{};  ///< The op's own namespace of kernels, when it is in there.
  std::string name{};
  std::string arguments{};  ///< With their angle brackets.

  [[nodiscard]] std::string text() const {
    return join({scope, scope.empty() ? "" : "::", name, arguments});
  }
};

struct cpp_row {
  const row_entry* entry;
  std::vector<std::string> inputs{};
  cpp_kernel kernel{};
};

struct cpp_table {
  std::string name;
  std::vector<cpp_row> rows{};
};

struct cpp_op {
  const op_entry* entry;
  std::string type{};
  std::string callable{};  ///< Empty when the op is declared elsewhere.
  attribute_list attributes{};
  std::vector<cpp_table> tables{};
};

struct cpp_plan {
  std::map<std::string, std::string> aliases;
  std::vector<cpp_op> ops;
};

/// It points into `rows`. A name that C++ cannot take is an error at its row.
cpp_plan plan_cpp(const row_list& rows, const gen_options& options);

/// Only the ops of that plan, without their tables.
cpp_plan plan_op_names(const row_list& rows);

}  // namespace kerntab::cli
