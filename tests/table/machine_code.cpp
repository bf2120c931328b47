// Pairs of functions whose instructions support/machine_code.py compares: `typed_x` calls a row,
// and `direct_x` calls that row's kernel.

#include <kerntab/kerntab.hpp>

struct Cpu {};
struct Small {
  int low, high;
};

KERNTAB_OP(Mix, mix, (int, weight));

struct Session;
long opaque(Session& session, Cpu, int weight, long x);
Small inlined(auto& /*session*/, Cpu, int weight, const Small& x, const Small& y) {
  return {x.low * weight + y.high, x.high - y.low};
}

// clang-format off
KERNTAB_KERNELS(MixRows, Mix,
  (Cpu, (long) -> long, runtime, opaque),
  (Cpu, (Small, Small) -> Small, runtime, inlined),
);
// clang-format on

struct Kernels : kerntab::registry<kerntab::builtin, MixRows> {};
struct Session : kerntab::eager_session<Kernels> {};

using kerntab::HostPlacement, kerntab::HostRing64Tensor;

long typed_opaque(Session& session, long x) { return mix(session, Cpu{}, 3, x); }
long direct_opaque(Session& session, long x) { return opaque(session, Cpu{}, 3, x); }

Small typed_inlined(Session& session, int weight, const Small& x, const Small& y) {
  return mix.as<Small>(session, Cpu{}, weight, x, y);
}
Small direct_inlined(Session& session, int weight, const Small& x, const Small& y) {
  return inlined(session, Cpu{}, weight, x, y);
}

// Declared and not defined, so that both sides are a call and the kernel's body cannot blur them.
template <>
HostRing64Tensor kerntab::detail::host_slice(Session&, const HostPlacement&, const SliceInfo&,
                                             const HostRing64Tensor&);

HostRing64Tensor typed_builtin(Session& session, const HostPlacement& host,
                               const kerntab::SliceInfo& ranges, const HostRing64Tensor& x) {
  return kerntab::slice(session, host, ranges, x);
}
HostRing64Tensor direct_builtin(Session& session, const HostPlacement& host,
                                const kerntab::SliceInfo& ranges, const HostRing64Tensor& x) {
  return kerntab::detail::host_slice(session, host, ranges, x);
}
