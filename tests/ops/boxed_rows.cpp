// The one file of the tests that compiles every built-in row for run-time calls.

#include "ops/row_walk.hpp"

namespace test {

constinit const jump_table<row_session> boxed_rows = jump_table_of<row_session>;

}  // namespace test
