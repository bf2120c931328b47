#include "rows/tracing.hpp"

template struct kerntab::compile_rows<kerntab::detail::library_tracer,
                                      kerntab::detail::ops::beyond_builtin>;

namespace kerntab::detail {

template const vocabulary& compiled_vocabulary<linked<math::kernels>>();
template std::span<const symbolic_type* const> compiled_outputs<linked<math::kernels>>();

}  // namespace kerntab::detail
