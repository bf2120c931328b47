#pragma once

/// `KERNTAB_WRAPPER` and `with_wrapper`. It needs only what the core needs, and exceptions.

#include <kerntab/support/detail/hide_macros.inc>
//
#include <kerntab/core.hpp>
#include <kerntab/wrapper/with_wrapper.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
