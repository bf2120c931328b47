// A built-in row beside its kernel, for support/machine_code.py.

#include <kerntab/kerntab.hpp>

using kerntab::HostPlacement, kerntab::HostRing64Tensor;

using Session = kerntab::eager_session<kerntab::builtin>;

// Declared and not defined, so that both sides are a call and the kernel's body cannot blur them.
template <>
HostRing64Tensor kerntab::detail::ops::host_slice(Session&, const HostPlacement&, const SliceInfo&,
                                                  const HostRing64Tensor&);

HostRing64Tensor typed_builtin(Session& session, const HostPlacement& host,
                               const kerntab::SliceInfo& ranges, const HostRing64Tensor& x) {
  return kerntab::slice(session, host, ranges, x);
}
HostRing64Tensor direct_builtin(Session& session, const HostPlacement& host,
                                const kerntab::SliceInfo& ranges, const HostRing64Tensor& x) {
  return kerntab::detail::ops::host_slice(session, host, ranges, x);
}
