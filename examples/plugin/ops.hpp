#pragma once

// What a program and its plugins agree on.

#include <kerntab/dynamic.hpp>

struct Cpu {};
KERNTAB_OP(Twice, twice);
