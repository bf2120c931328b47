#pragma once

/// `bind_builtin_types`: the library's tensors as Python classes. Unlike the rest of this folder,
/// it needs `kerntab::kerntab`.

#include <kerntab/bindings/builtin_types.hpp>
