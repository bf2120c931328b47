// A plugin that gives Twice a row on strings.

#include <string>

#include "ops.hpp"

// clang-format off
// [export]
std::string repeat(auto& /*session*/, Cpu, const std::string& x) { return x + x; }

KERNTAB_KERNELS(TextRows, Twice, (Cpu, (std::string) -> std::string, runtime, repeat));
KERNTAB_PLUGIN(TextRows);
// [export]
// clang-format on
