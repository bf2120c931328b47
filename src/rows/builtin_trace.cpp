#include "rows/tracing.hpp"

template struct kerntab::compile_rows<kerntab::detail::library_tracer, kerntab::builtin>;

namespace kerntab::detail {

std::span<const table_words> builtin_words() { return words_of(tables_of_t<builtin>{}); }

template const vocabulary& compiled_vocabulary<linked<builtin>>();
template std::span<const symbolic_type* const> compiled_outputs<linked<builtin>>();

}  // namespace kerntab::detail
