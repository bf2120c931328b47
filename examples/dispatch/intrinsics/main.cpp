#include <cstdio>

#include "kernels.hpp"

int main() try {
  Session session;
  std::printf("%g\n", kerntab::dispatch(sum, session, kerntab::cpu::best(), Floats(21, 2)));
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
