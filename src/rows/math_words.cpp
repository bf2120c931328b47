#include "rows/words.hpp"
//
#include <kerntab/math.hpp>

namespace kerntab::detail {

template const vocabulary& compiled_vocabulary<linked<math::kernels>>();
template std::span<const symbolic_type* const> compiled_outputs<linked<math::kernels>>();

}  // namespace kerntab::detail
