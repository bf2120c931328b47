#pragma once

#include <map>
#include <string>
#include <vector>

namespace kerntab::cli {

/// How a header is generated. Names and types have passed `checked_name` or `checked_type`.
struct gen_options {
  std::string name_space = "generated";
  std::string name;  ///< Of the registry.
  /// A compiled registry that has the rows already. The header then only picks them.
  std::string from;
  std::vector<std::string> includes;
  std::vector<std::string> kernel_includes;
  std::vector<std::string> usings;
  std::map<std::string, std::string> types;
  std::map<std::string, std::string> ops;
  /// The command and its input files, without folders, for the banner.
  std::string command;
};

}  // namespace kerntab::cli
