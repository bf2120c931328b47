#pragma once

namespace CLI {  // NOLINT(readability-identifier-naming): the library's own name.
class App;
}

namespace kerntab::cli {

/// Adds the subcommands that work on programs, where there are any.
void add_program_commands(CLI::App& app, char** command_line);

}  // namespace kerntab::cli
