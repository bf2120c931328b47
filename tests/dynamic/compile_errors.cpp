// Each case is compiled with its macro defined; see support/compile_errors.py.

#include <kerntab/dynamic/factory.hpp>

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
