#include "builtin.hpp"

namespace kerntab::cli {

constinit const jump_table<tracing_session<builtin>> lowering_kernels =
    jump_table_of<tracing_session<builtin>>;

lowering lower_builtin(const program& source, const session_options& options) {
  return lower(source, options, lowering_kernels);
}

}  // namespace kerntab::cli
