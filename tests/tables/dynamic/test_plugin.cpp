// Built several times: under two names, and for other ABIs.

#include "dynamic/test_plugin.hpp"

#include <kerntab/dynamic/plugin_export.hpp>

namespace greeting {

Note write_note(auto& /*session*/, const Desk& host) {
  if (host.owner == "nobody") throw kerntab::error("nobody is there");
  return {std::make_shared<const std::string>("hello from a plugin"), Desk{"alice"}};
}

// clang-format off
KERNTAB_KERNELS(GreetRows, Greet, (Desk, () -> Note, runtime, write_note));
// clang-format on

KERNTAB_PLUGIN(GreetRows);

}  // namespace greeting
