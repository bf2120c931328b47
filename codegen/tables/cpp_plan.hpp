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

/// The variables of a family, and the combinations of them that it leaves out.
struct cpp_domain {
  std::vector<variable> variables{};
  std::vector<std::string> excluded{};  ///< Each reads "A, B".

  bool operator==(const cpp_domain&) const = default;
};

/// A line of a family, and the rows that it stands for.
struct cpp_line {
  cpp_row pattern;
  std::size_t first_row;  ///< In its table.
  std::size_t row_count;
};

/// A family when it has lines.
struct cpp_table {
  std::string name;
  std::vector<cpp_row> rows{};
  std::vector<cpp_line> lines{};
  cpp_domain domain{};
};

struct cpp_op {
  const op_entry* entry;
  std::string type{};
  std::string callable{};  ///< Empty when the op is declared elsewhere.
  attribute_list attributes{};
  std::vector<std::string> attribute_names{};  ///< As the table spells them.
  std::vector<cpp_table> tables{};
};

struct cpp_plan {
  std::map<std::string, std::string> aliases;
  std::vector<cpp_op> ops;
  std::vector<std::string> warnings;
};

/// It points into `rows`. A name that C++ cannot take is an error at its row.
cpp_plan plan_cpp(const row_list& rows, const gen_options& options);

/// Only the ops of that plan, without their tables.
cpp_plan plan_op_names(const row_list& rows);

}  // namespace kerntab::cli
