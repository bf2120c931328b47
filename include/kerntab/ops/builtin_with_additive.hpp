#pragma once

#include <kerntab/ops/builtin.hpp>
//
#include <kerntab/ops/additive.hpp>

namespace kerntab {

/// The built-in rows, and those of additive sharing.
struct builtin_with_additive : lazy_registry<builtin, detail::ops::additive> {};

}  // namespace kerntab
