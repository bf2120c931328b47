#pragma once

/// Programs: tracing, the .moose text format, passes, and the executor.

#include <kerntab/support/detail/hide_macros.inc>
//
#include <kerntab/kerntab.hpp>
#include <kerntab/program/lower.hpp>
#include <kerntab/program/passes.hpp>
#include <kerntab/program/run.hpp>
#include <kerntab/program/text.hpp>
#include <kerntab/program/trace.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
