#pragma once

/// `Private<T>`: values that only some roles may see.

#include <kerntab/support/detail/hide_macros.inc>
//
#include <kerntab/kerntab.hpp>
#include <kerntab/ops/builtin_with_additive.hpp>
#include <kerntab/values/private.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
