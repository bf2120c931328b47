// Each case must fail to compile; see support/compile_errors.py.

#include <kerntab/wrapper.hpp>

struct Cpu {};
KERNTAB_OP(Twice, twice);
int doubled(auto& /*session*/, Cpu, int x) { return 2 * x; }
KERNTAB_KERNELS(TwiceRows, Twice, (Cpu, (int)->int, runtime, doubled));

template <class Child>
struct Noted {
  Child child;
  int note;
#ifdef UNLISTED_MEMBER  // KERNTAB_WRAPPER must list every data member
  int forgotten = 0;
#endif
  KERNTAB_WRAPPER(Noted, (child, note), Twice);
#ifdef MUTABLE_HOOK  // 'const Noted<int>'.* (discards qualifiers|is not marked const)
  void before_call(const Twice&, Cpu) {}
#endif
};

int call() {
  kerntab::eager_session<kerntab::with_wrapper<TwiceRows, Noted>> session;
#ifdef CHILD_HAS_NO_ROW  // no_kernel_for<Twice, Cpu, Noted<double> ?>
  twice(session, Cpu{}, Noted<double>{1, 2});
#endif
  return twice(session, Cpu{}, Noted<int>{1, 2}).child;
}

#ifdef TEE_TO_HEU  // no_kernel_for<devices::To, devices::HEU, devices::TEEObject>
#include "../../../examples/secure/devices/conversions.hpp"
auto convert(devices::Session& session, const devices::HEU& heu, const devices::TEEObject& x) {
  return devices::to(session, heu, x);
}
#endif
