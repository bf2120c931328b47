#pragma once

#include <kerntab/ops/builtin_with_additive.hpp>
//
#include <kerntab/ops/aes.hpp>
#include <kerntab/ops/comparison.hpp>
#include <kerntab/ops/division.hpp>
#include <kerntab/ops/functions.hpp>
#include <kerntab/ops/maxima.hpp>
#include <kerntab/ops/parts.hpp>
#include <kerntab/ops/reductions.hpp>
#include <kerntab/ops/secret_casts.hpp>
#include <kerntab/ops/shapes.hpp>
#include <kerntab/ops/sorting.hpp>
#include <kerntab/ops/subscripts.hpp>

namespace kerntab::detail::ops {

using beyond_builtin =
    lazy_registry<additive, math_parts, math_indexing, math_sharing, math_conversion,
                  math_constants, math_io, math_sums, math_products, math_truncations, math_logic,
                  math_bits, math_comparison, math_reductions, math_maxima, math_division,
                  math_functions, math_shapes, math_subscripts, math_aes, math_additive,
                  math_checks, math_sorting, SecretCast>;

}  // namespace kerntab::detail::ops

namespace kerntab::math {

/// Every row of the library. Put your own over it with `overlay`, since a later version may have
/// more.
struct kernels : lazy_registry<builtin, detail::ops::beyond_builtin> {
  using kerntab_compiled = kernels;  // Not for callers.
};

}  // namespace kerntab::math
