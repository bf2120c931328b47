#include "rows/words.hpp"

namespace kerntab::detail {

template const vocabulary& compiled_vocabulary<linked<builtin>>();
template std::span<const symbolic_type* const> compiled_outputs<linked<builtin>>();

}  // namespace kerntab::detail
