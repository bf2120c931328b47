#include "builtin.hpp"

namespace kerntab::cli {

constinit const jump_table<program_session<builtin>> running_kernels =
    jump_table_of<program_session<builtin>>;

void run_builtin(const program& source, program_session<builtin>& session) {
  run_program(source, session, running_kernels);
}

}  // namespace kerntab::cli
