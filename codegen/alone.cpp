/// The generator by itself, `kerntab-gen`. It has the commands on tables, and no table of its own.

#include <kerntab/support/detail/message.hpp>

#include "library_rows.hpp"
#include "program_commands.hpp"

namespace kerntab::cli {
namespace {

[[noreturn]] void no_own_rows() {
  detail::fail({"kerntab-gen has no built-in rows; name a table file, or use the kerntab program"});
}

}  // namespace

std::string_view whole_library() { no_own_rows(); }
std::string library_table_text(std::string_view /*registry*/) { no_own_rows(); }
void pick_from_library(gen_options& /*options*/) { no_own_rows(); }
std::string describe_lowering(const row_entry& /*lowered*/, const std::string& /*held*/) {
  no_own_rows();
}

void add_program_commands(CLI::App& /*app*/, char** /*command_line*/) {}

}  // namespace kerntab::cli
