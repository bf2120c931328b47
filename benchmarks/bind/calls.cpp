// A bound call beside `dispatch`, and binding by name among 100 ops.

#include <kerntab/bind.hpp>

#include "support/measure.hpp"
