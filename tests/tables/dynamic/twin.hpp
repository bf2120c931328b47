#pragma once

#include <kerntab/core.hpp>

namespace twins {

struct Cpu {};
KERNTAB_OP(Ask, ask);

}  // namespace twins
