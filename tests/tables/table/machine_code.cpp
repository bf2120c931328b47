// Pairs of functions whose instructions support/machine_code.py compares: `typed_x` calls a row,
// and `direct_x` calls that row's kernel.

#include <kerntab/core.hpp>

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

struct Avx2 : Cpu {};
KERNTAB_OP(Twist, twist, (int, turns) = 3);

// Declared and not defined, as are the other kernels that must stay a call.
template <class A, class B>
long twisted(Session& session, Cpu, int turns, A x, B y);
long covering(Session& session, Cpu, int turns, long x, long y);
template <class A, class B>
Small& moved(Session& session, Cpu, int turns, Small& x, A by, const B* more);

// clang-format off
KERNTAB_KERNELS(MixRows, Mix,
  (Cpu, (long) -> long, runtime, opaque),
  (Cpu, (Small, Small) -> Small, runtime, inlined),
);
KERNTAB_FAMILY(FamilyRows, Twist, ((A, kerntab::types<int, long>), (B, kerntab::types<int, long>)),
  (Cpu, (A, B) -> long, runtime, twisted<A, B>),
  (Cpu, (kerntab::mut<Small>, A, kerntab::opt<B>) -> Small&, runtime, moved<A, B>),
);
KERNTAB_KERNELS(TopRows, Twist, (Cpu, (long, long) -> long, runtime, covering));
// clang-format on

struct Kernels
    : kerntab::registry<MixRows,
                        kerntab::with_fallback<kerntab::overlay<TopRows, FamilyRows>, Avx2, Cpu>> {
};
struct Session : kerntab::eager_session<Kernels> {};

long typed_opaque(Session& session, long x) { return mix(session, Cpu{}, 3, x); }
long direct_opaque(Session& session, long x) { return opaque(session, Cpu{}, 3, x); }

Small typed_inlined(Session& session, int weight, const Small& x, const Small& y) {
  return mix.as<Small>(session, Cpu{}, weight, x, y);
}
Small direct_inlined(Session& session, int weight, const Small& x, const Small& y) {
  return inlined(session, Cpu{}, weight, x, y);
}

long typed_family(Session& session, int x, long y) { return twist(session, Cpu{}, 1, x, y); }
long direct_family(Session& session, int x, long y) { return twisted(session, Cpu{}, 1, x, y); }

long typed_overlay(Session& session, long x) { return twist.with({})(session, Cpu{}, x, x); }
long direct_overlay(Session& session, long x) { return covering(session, Cpu{}, 3, x, x); }

long typed_fallback(Session& session, int x) { return twist(session, Avx2{}, 1, x, x); }
long direct_fallback(Session& session, int x) { return twisted(session, Cpu{}, 1, x, x); }

Small& typed_roles(Session& session, Small& x, int by, const long& more) {
  return twist(session, Avx2{}, 1, x, by, more);
}
Small& direct_roles(Session& session, Small& x, int by, const long& more) {
  return moved(session, Cpu{}, 1, x, by, &more);
}
