#pragma once

/// Dispatch on values: calls whose operands hold one of several types, such as a tensor with a
/// dtype field. It needs only the core, and builds without exceptions or RTTI.

#include <kerntab/support/detail/hide_macros.inc>
//
#include <kerntab/core.hpp>
#include <kerntab/dispatch/alternatives.hpp>
#include <kerntab/dispatch/best_of.hpp>
#include <kerntab/dispatch/dispatch.hpp>
#include <kerntab/dispatch/values.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
