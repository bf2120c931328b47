// Each feature of the table layer once, for compilers that the other tests do not reach.

#ifdef _WIN32
#include <windows.h>
#endif

#include <cstdio>
#include <kerntab/cpu.hpp>
#include <kerntab/dispatch.hpp>
#include <kerntab/dynamic.hpp>
#include <kerntab/shard.hpp>
#include <variant>

namespace ports {

using namespace kerntab;

struct Plain {};
KERNTAB_OP(Scale, scale, (int, factor) = 2);

template <class T>
T times(auto& /*session*/, auto /*placement*/, int factor, T x) {
  return x * static_cast<T>(factor);
}
int one_more(auto& /*session*/, Plain, int factor, int x) { return x * factor + 1; }

// clang-format off
KERNTAB_FAMILY(Rows, Scale, ((T, types<int, double>)), (Plain, (T) -> T, runtime, times<T>));
KERNTAB_FAMILY(TunedRows, Scale, ((P, cpu::levels)), (P, (int) -> int, runtime, times<int>));
KERNTAB_KERNELS(OwnRows, Scale, (Plain, (int) -> int, runtime, one_more));
// clang-format on

using Linked = linked_session<Rows>;

}  // namespace ports

template struct kerntab::compile_rows<ports::Linked, kerntab::shard<ports::Rows, 0, 1>>;

int main() try {
  using namespace ports;
  eager_session<cpu::inlined<registry<Rows, TunedRows>>> session;
  eager_session<overlay<OwnRows, Rows>> layered;
  Linked compiled;
  open_registry open;
  open.install<Rows>().keep();
  const boxed_kernel found = open.resolve(type_of<Scale>, {type_of<Plain>, {type_of<int>}});
  const double results[] = {
      scale.with({.factor = 3})(session, Plain{}, 2.0),
      dispatch<double>(scale, session, Plain{}, 3, std::variant<int, double>(2)),
      dispatch<double>(scale, session, cpu::best(), 3, 2),
      scale(layered, Plain{}, 5, 1) * 1.0,
      scale(compiled, Plain{}, 3, 2.0),
      jump_table_of<Linked>(compiled, Scale{3}, Plain{}, 2.0).get<double>(),
      found(session, Scale{3}, Plain{}, 2).get<int>() * 1.0};
  for (const double one : results) std::printf("%g ", one);
} catch (const kerntab::error& failure) {
  std::puts(failure.what());
  return 1;
}
