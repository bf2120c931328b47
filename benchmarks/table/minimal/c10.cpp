#include <ATen/core/dispatch/Dispatcher.h>
#include <torch/library.h>

static std::int64_t twice(std::int64_t x) { return 2 * x; }

TORCH_LIBRARY(minimal, library) { library.def("twice", twice); }

std::int64_t minimal(std::int64_t x) {
  static const auto op = c10::Dispatcher::singleton()
                             .findSchemaOrThrow("minimal::twice", "")
                             .typed<std::int64_t(std::int64_t)>();
  return op.call(x);
}
