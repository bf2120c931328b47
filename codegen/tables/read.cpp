#include "tables/read.hpp"

namespace kerntab::cli {

void read_table(const source& file, table_builder& out) {
  out.faults.attempt(file, [&] {
    // A crate's files are often passed together, and some have no table.
    const bool is_rust = file.name().ends_with(".rs");
    if (!is_rust && read_columns(file, out)) return;
    if (file.text().find("modelled_kernel") != std::string_view::npos &&
        read_moose_blocks(file, out))
      return;
    if (!is_rust) {
      fail_at(file.text(), {"found neither a modelled_kernel! block nor a header with the columns "
                            "op, placement, inputs, output and kind"});
    }
  });
}

}  // namespace kerntab::cli
