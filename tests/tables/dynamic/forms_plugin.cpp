#include <kerntab/dynamic/plugin_export.hpp>

#include "support/runtime.hpp"

KERNTAB_PLUGIN(runtime::Kernels, runtime::Session);
