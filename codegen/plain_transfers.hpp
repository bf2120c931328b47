#pragma once

#include <kerntab/program/lower.hpp>
#include <vector>

namespace kerntab::cli {

/// Where a logical program gives a role, unshared, a value that comes from an Input or a Load and
/// that the role did not hold. Shapes are public, and do not count.
std::vector<reveal_site> plain_transfers(const program& logical);

}  // namespace kerntab::cli
