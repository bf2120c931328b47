#pragma once

/// The core, the value types and the built-in ops. Links OpenSSL's libcrypto.

#include <kerntab/core.hpp>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/values/print.hpp>
