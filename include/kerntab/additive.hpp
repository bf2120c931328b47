#pragma once

/// Additive sharing among n parties, and the registry `builtin_with_additive`.

#include <kerntab/support/detail/hide_macros.inc>
//
#include <kerntab/kerntab.hpp>
#include <kerntab/ops/builtin_with_additive.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
