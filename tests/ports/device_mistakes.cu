// Each macro makes one mistake. With none, a number that has no row must trap.

#include <cuda_bf16.h>

#include <kerntab/dispatch.hpp>

struct Thread {};
KERNTAB_OP(Width, width);

template <class N>
#ifndef HOST_KERNEL
__device__
#endif
int width_of(auto&, Thread, N) { return N::value; }
int rounded(auto&, Thread, __nv_bfloat16) { return 0; }

KERNTAB_FAMILY(Widths, Width, ((N, kerntab::values<1, 2, 4, 8>)) requires (N::value < 8), (Thread, (N) -> int, runtime, width_of));
KERNTAB_KERNELS(Floats, Width, (Thread, (float) -> int, runtime, rounded));
using Session = kerntab::eager_session<kerntab::registry<Widths, Floats>>;

__global__ void run(int* x) { *x = kerntab::dispatch(width, Session{}, Thread{}, kerntab::among<1, 2, 4>(*x)); }

#ifdef HALF
int half_width = width(Session{}, Thread{}, 257.0F);
#endif
#ifdef EXCLUDED
int eight = width(Session{}, Thread{}, std::integral_constant<int, 8>{});
#endif
