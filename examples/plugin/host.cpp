// usage: host PLUGIN

#include <iostream>
#include <string>

#include "ops.hpp"

int doubled(auto& /*session*/, Cpu, int x) { return 2 * x; }

// clang-format off
KERNTAB_KERNELS(Rows, Twice, (Cpu, (int) -> int, runtime, doubled));
// clang-format on
using Session = kerntab::eager_session<Rows>;

int main(int count, char** arguments) try {
  if (count != 2) throw kerntab::error("usage: host PLUGIN");
  Session session;
  // [registry]
  kerntab::open_registry kernels;
  const auto stock = kernels.install<Rows, Session>({.provider = "stock", .arch = "cpu"});
  const kerntab::plugin loaded(kernels, arguments[1], {.provider = "text"});

  const kerntab::box x = std::string("ha");
  const auto kernel = kernels.resolve(kerntab::type_of<Twice>, {kerntab::type_of<Cpu>, {x.type()}});
  std::cout << kernel(session, Twice{}, Cpu{}, x).get<std::string>() << '\n';  // haha
  // [registry]
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
