#pragma once

/// Arithmetic, comparisons, functions and indexing, on hosts and on secrets: `math::kernels`.

#include <kerntab/support/detail/hide_macros.inc>
//
#include <kerntab/additive.hpp>
#include <kerntab/math/costs.hpp>
#include <kerntab/ops/math_kernels.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
