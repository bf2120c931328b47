#include <cstdio>

#include "kernels.hpp"

int main() try {
  Session session;
  for (const Device& device : find_devices()) {
    float x[] = {1, 2, 3};
    kerntab::dispatch(scale, session, device, 2.0F, std::span<float>(x));
    std::printf("%g %g %g, on device %d\n", x[0], x[1], x[2], device.number);
  }
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
