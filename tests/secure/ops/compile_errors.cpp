// Each case is compiled with its macro defined; see support/compile_errors.py.

#include <kerntab/kerntab.hpp>
#include <vector>

using namespace kerntab;

void calls(eager_session<builtin>& session, const HostPlacement& alice,
           const ReplicatedPlacement& parties, const ReplicatedFixed64Tensor& secret,
           const HostShape& shape) {
#ifdef ALIAS_KEEPS_ITS_NAME  // 12 lines: no_kernel_for<.*IndexAxis, .*HostPlacement,
                             // .*ReplicatedFixed64Tensor>
  index_axis(session, alice, 0, 0, secret);
#endif
  index_axis(session, parties, 0, 0, secret);

#ifdef VARIADIC  // 12 lines: no_kernel_for<.*Concat, .*HostPlacement,
                 // .*vec<.*ReplicatedFixed64Tensor>
  concat(session, alice, 0, std::vector{secret});
#endif
  concat(session, parties, 0, std::vector{secret});

#ifdef FILL_NEEDS_AS  // 12 lines: ambiguous_output_use_as<.*Fill, .*HostPlacement, .*HostShape>
  fill(session, alice, 7, shape);
#endif
  fill.as<HostRing64Tensor>(session, alice, 7, shape);
}
