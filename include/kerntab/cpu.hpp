#pragma once

/// Placements for the levels of processor, and `dispatch` to choose among them.

#include <kerntab/support/detail/hide_macros.inc>
//
#include <kerntab/dispatch.hpp>
#include <kerntab/dispatch/levels.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
