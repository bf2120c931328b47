#pragma once

/// Additive sharing among n parties, and the registry `builtin_with_additive`.

#include <kerntab/kerntab.hpp>
#include <kerntab/ops/additive.hpp>
