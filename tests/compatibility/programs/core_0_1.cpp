// A program for kerntab 0.1: tables, wrappers, run-time dispatch, and a header that 0.1 generated.

#include <kerntab/dynamic.hpp>
#include <kerntab/session/symbolic.hpp>
#include <kerntab/table/table_text.hpp>
#include <kerntab/wrapper.hpp>

struct Cpu {};

namespace old {
int times(auto& /*session*/, Cpu, int factor, int x) { return factor * x; }
int total(auto& /*session*/, Cpu, kerntab::vec<int> items) { return items[0] + items[1]; }
}  // namespace old

#include "../files/table_0_1.hpp.txt"

KERNTAB_OP(Zero, zero);

template <class T>
constexpr T make_zero(auto& /*session*/, Cpu) {
  return 0;
}

KERNTAB_KERNELS(ZeroRows, Zero, (Cpu, ()->int, runtime, make_zero<int>),
                (Cpu, ()->double, runtime, make_zero<double>));

template <class Child>
struct Tagged {
  Child child;
  int tag;
  KERNTAB_WRAPPER(Tagged, (child, tag), old::Scale);
};

struct Kernels : kerntab::with_wrapper<kerntab::registry<old::Kernels, ZeroRows>, Tagged> {};
using Session = kerntab::eager_session<Kernels>;

static_assert(kerntab::verify<Session>() && kerntab::rows<Kernels>.size() == 5);
static_assert(kerntab::has_kernel<Session, old::Scale, Cpu, int> &&
              !kerntab::has_kernel<Session, Zero, Cpu>);
static_assert(zero.as<double>(Session{}, Cpu{}) == 0);

int main() try {
  using namespace kerntab;
  Session session;
  const joined_jump_table<Session> both = {jump_table_of<Session, old::Kernels>,
                                           jump_table_of<Session, only<Kernels, Zero, Cpu, int()>>};
  open_registry open;
  const registration installed = open.install<Kernels>({.provider = "old"});
  symbolic_session<Kernels> lowering;
  old::scale(lowering, Cpu{}, 2, zero.as<int>(lowering, Cpu{}));
  const bool as_released = old::scale(session, Cpu{}, 2, Tagged<int>{3, 7}).child == 6 &&
                           both(session, old::Sum{}, Cpu{}, 1, 2).get<int>() == 3 &&
                           open.resolve(type_of<old::Scale>, {type_of<Cpu>, {type_of<int>}})(
                                   session, old::Scale{3}, Cpu{}, 4)
                                   .get<int>() == 12 &&
                           lowering.recorded().size() == 2 &&
                           table_text<Kernels>().starts_with("op\tplacement\tinputs\toutput\tkind");
  return as_released ? 0 : 1;
} catch (...) {
  return 1;
}
