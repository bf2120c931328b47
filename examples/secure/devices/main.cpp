// Prints the conversion table from its rows, and takes a matrix through all four devices.

#include <iomanip>
#include <iostream>
#include <kerntab/values/print.hpp>

#include "conversions.hpp"

namespace {

void print_table() {
  constexpr std::string_view names[] = {"PYU", "SPU", "TEE", "HEU"};
  std::cout << std::left << std::setw(9) << "from\\to";
  for (const std::string_view target : names) std::cout << std::setw(14) << target;
  for (const std::string_view source : names) {
    std::cout << '\n' << std::setw(9) << source;
    for (const std::string_view target : names) {
      std::string_view kernel = "-";
      for (const kerntab::row_info& one : kerntab::rows<devices::ToRows>) {
        if (one.placement == target && one.inputs[0].starts_with(source)) kernel = one.kernel;
      }
      std::cout << std::setw(14) << kernel;
    }
  }
  std::cout << "\nThe TEE is AES-GCM sealing in this process. No hardware enclave is involved.\n";
}

}  // namespace

int main() try {
  using namespace devices;
  print_table();

  Session session;
  const PYU alice("alice"), bob("bob");
  const SPU spu("alice", "bob", "carole");
  const HEU heu("bob", "carole");
  const auto sealed = to(session, TEE{"vault"}, PYUObject(alice, {{1, 2, 3}, {4, 5, 6}}));
  const auto encrypted = to(session, heu, to(session, spu, to(session, alice, sealed)));
  const auto last_row =
      index_axis(session, heu, 0, 1, slice(session, heu, SliceInfo::numpy(":, ::-1"), encrypted));
  std::cout << to(session, bob, to(session, spu, last_row)) << '\n';  // [6 5 4]
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
