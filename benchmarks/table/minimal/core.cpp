#include <kerntab/core.hpp>

struct Cpu {};

KERNTAB_OP(Twice, twice);

int twice_int(auto& /*session*/, Cpu, int x) { return 2 * x; }

// clang-format off
KERNTAB_KERNELS(TwiceRows, Twice, (Cpu, (int) -> int, runtime, twice_int));
// clang-format on

int minimal(int x) { return twice(kerntab::eager_session<TwiceRows>(), Cpu{}, x); }
