#include <cstdio>

#include "kernels.hpp"

int main() {
  float x[] = {1, 2, 3};
  Session session;
  const char* const where =
      kerntab::dispatch(scale, session, kerntab::best_of<Cuda, Cpu>(), 2.0F, std::span<float>(x));
  std::printf("%g %g %g, on %s\n", x[0], x[1], x[2], where);
}
