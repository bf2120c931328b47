// The four kernels must compile to the same PTX.

#include <kerntab/core.hpp>

struct Thread {};
KERNTAB_OP(Scale, scale, (float, factor));

template <class T>
__device__ T times(auto& /*session*/, Thread, float factor, T x) {
  return x * factor;
}
KERNTAB_FAMILY(Rows, Scale, ((T, kerntab::types<float, double>)), (Thread, (T) -> T, runtime, times<T>));

KERNTAB_OP(Triple, triple);
__device__ void in_place(auto& /*session*/, Thread, float& x) { x = x * 3.0F; }
KERNTAB_KERNELS(InPlaceRows, Triple, (Thread, (kerntab::mut<float>) -> void, runtime, in_place));
using Session = kerntab::eager_session<kerntab::registry<Rows, InPlaceRows>>;

extern "C" __global__ void by_hand(float* x) { *x = *x * 3.0F; }
extern "C" __global__ void by_position(float* x) { *x = scale(Session{}, Thread{}, 3.0F, *x); }
extern "C" __global__ void by_name(float* x) { *x = scale.with({.factor = 3.0F})(Session{}, Thread{}, *x); }
extern "C" __global__ void by_reference(float* x) { triple(Session{}, Thread{}, *x); }
