#pragma once

/// The core, the value types and the built-in ops. Links OpenSSL's libcrypto.

#include <kerntab/support/detail/hide_macros.inc>
//
#include <kerntab/core.hpp>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/protocol/sharing.hpp>
#include <kerntab/tensor/concatenate.hpp>
#include <kerntab/tensor/fixed_point.hpp>
#include <kerntab/values/print.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
