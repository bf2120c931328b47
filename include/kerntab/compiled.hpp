#pragma once

/// Include it before any other header of the library in a file whose sessions are all linked to the
/// ready compiled rows. That file then gets the rows' declarations, and none of their kernels. With
/// CMake, linking `kerntab::builtin` or `kerntab::math_compiled` does the same.

#if !defined(KERNTAB_DETAIL_HAS_OPS) && !defined(KERNTAB_DETAIL_NO_KERNELS)
#define KERNTAB_DETAIL_NO_KERNELS
#endif

#include <kerntab/kerntab.hpp>
