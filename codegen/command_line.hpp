#pragma once

#include <CLI/CLI.hpp>
#include <map>
#include <string>
#include <vector>

#include "program_commands.hpp"

namespace kerntab::cli {

/// Adds subcommands, which run as the command line is parsed.
void add_table_commands(CLI::App& app);

/// An option that may be repeated, with one value each time.
template <class Target>
CLI::Option* add_repeated(CLI::App& command, const std::string& flag, const char* form,
                          Target& target, const char* help) {
  return command.add_option(flag, target, help)->type_name(form)->allow_extra_args(false);
}

/// The values of such an option, when each is NAME=VALUE.
inline std::map<std::string, std::string> named_values(const std::string& flag, const char* form,
                                                       const std::vector<std::string>& pairs) {
  std::map<std::string, std::string> values;
  for (const std::string& pair : pairs) {
    const std::size_t cut = pair.find('=');
    if (cut == std::string::npos)
      throw CLI::ValidationError(
          flag, std::string("expected ").append(form).append(", but got ").append(pair));
    if (!values.emplace(pair.substr(0, cut), pair.substr(cut + 1)).second)
      throw CLI::ValidationError(flag, pair.substr(0, cut) + " is given twice");
  }
  return values;
}

}  // namespace kerntab::cli
