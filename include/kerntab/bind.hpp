#pragma once

/// Plan once, call often: finds a row from an op's name and its operands' dtypes, and calls it on
/// many batches. It builds without exceptions or RTTI.

#include <kerntab/support/detail/hide_macros.inc>
//
#include <kerntab/bind/functions.hpp>
#include <kerntab/dispatch.hpp>
#include <kerntab/session/row_log.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
