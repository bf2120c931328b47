#pragma once

/// Additive sharing among n parties, and the registry `additive_builtin`.

#include <kerntab/kerntab.hpp>
#include <kerntab/ops/additive.hpp>
