// Each case is compiled with its macro defined; see support/compile_errors.py.

#include <kerntab/dynamic.hpp>

struct Base {};
struct Other : Base {};

using kerntab::product;

using Factory = kerntab::factory<Base(), kerntab::backends<"torch", "jax">,
#if defined(DUPLICATE)  // duplicate_row<.*"avg".*"torch"
                                 product<"avg", "torch", Other>,
#elif defined(UNKNOWN_BACKEND)  // unknown_backend<.*"mxnet"
                                 product<"avg", "mxnet", Other>,
#elif defined(EMPTY_NAME)       // must not be empty
                                 product<"", "torch", Other>,
#endif
                                 product<"avg", "torch", Base>>;

Base make() {
#if defined(MISS)  // no_product_for<.*"avg".*"jax"
  Factory::make<"avg", "jax">();
#endif
  return Factory::make<"avg", "torch">();
}

struct Cpu {};
KERNTAB_OP(Half, half);
int halve(auto& /*session*/, Cpu, int x) { return x / 2; }
// clang-format off
KERNTAB_KERNELS(Rows, Half, (Cpu, (int) -> int, runtime, halve));
// clang-format on
using Plain = kerntab::eager_session<Rows>;
struct Hooked : Plain {
  int around_call(auto&& call) { return call(); }
};

void call(Hooked& session, kerntab::open_registry& registry) {
#if defined(HOOK_SLICED_OFF)  // this session has a hook or rows that the jump table
  kerntab::jump_table_of<Plain>(session, Half{}, Cpu{}, 1);
#elif defined(INSTALLED_KERNEL_NARROWS)  // kernel_narrows_input<Half, Cpu, int ?\(double\), 0>
  registry.install<Plain, Half, Cpu, int(double)>([](Plain&, Cpu, int x) { return x; }).keep();
#endif
  kerntab::jump_table_of<Hooked>(session, Half{}, Cpu{}, 1);
  registry.install<Rows>().keep();
}
