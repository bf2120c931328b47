#pragma once

/// Tables, ops and the eager session. Knows no tensor, needs only Boost's headers, and builds
/// without exceptions or RTTI.

#include <kerntab/support/detail/hide_macros.inc>
//
// First, because g++ prints the chain of includes that led to them under each error.
#include <kerntab/table/diagnostics.hpp>
//
#include <kerntab/table/op.hpp>
//
#include <kerntab/session/eager.hpp>
#include <kerntab/session/linked.hpp>
#include <kerntab/table/family.hpp>
#include <kerntab/table/first_of.hpp>
#include <kerntab/table/for_each_row.hpp>
#include <kerntab/table/inputs.hpp>
#include <kerntab/table/layers.hpp>
#include <kerntab/table/lookup.hpp>
#include <kerntab/table/macros.hpp>
#include <kerntab/table/may_borrow.hpp>
#include <kerntab/table/placement.hpp>
#include <kerntab/table/registry.hpp>
#include <kerntab/table/row_info.hpp>
#include <kerntab/table/select.hpp>
#include <kerntab/table/verify.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
