#pragma once

/// Run-time dispatch from the same tables: jump tables, the open registry, plugins and factories.

#include <kerntab/support/detail/hide_macros.inc>
//
#include <kerntab/core.hpp>
#include <kerntab/dynamic/factory.hpp>
#include <kerntab/dynamic/joined_jump_table.hpp>
#include <kerntab/dynamic/jump_table.hpp>
#include <kerntab/dynamic/open_registry.hpp>
#include <kerntab/dynamic/plugin.hpp>
#include <kerntab/dynamic/type_for.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
