// libFuzzer's entry point. KERNTAB_FUZZ_TARGET, in the environment, names the target.

#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("KERNTAB_FUZZ_TARGET");
  static const fuzz::target parse = fuzz::targets().at(name != nullptr ? name : "");
  fuzz::accepts(parse, {reinterpret_cast<const char*>(data), size});
  return 0;
}
