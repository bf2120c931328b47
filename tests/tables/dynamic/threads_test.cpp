// Also built alone under ThreadSanitizer.

#include <atomic>
#include <thread>

#include "dynamic/toys.hpp"

namespace toys {
namespace {

TEST_CASE("lookups stay right while other threads register and remove") {
  open_registry kernels;
  kernels.add("value", [](Cpu) { return 0; }).keep();
  std::atomic<int> writing{2};

  const auto write = [&](int priority) {
    for (int round = 0; round != 300; ++round) {
      const registration table = kernels.install<Kernels>({.priority = priority});
      const registration over =
          kernels.add("value", [held = std::make_shared<int>(priority)](Cpu) { return *held; },
                      {.priority = priority});
    }
    --writing;
  };
  std::atomic<int> wrong{0};
  const auto read = [&] {
    do {
      const int value = kernels.resolve("value", types<Cpu>())(Cpu{}).get<int>();
      if (const auto row = kernels.find(type_of<Scale>, types<Cpu, int>())) {
        Session session;
        if ((*row)(session, Scale{2}, Cpu{}, 4).get<int>() != 8) ++wrong;
      }
      // One function, up to two overrides, and tables of seven rows that are whole or absent.
      const std::size_t beside_tables = kernels.size() % 7;
      if (value < 0 || value > 2 || beside_tables < 1 || beside_tables > 3) ++wrong;
    } while (writing != 0);
  };

  std::thread threads[] = {std::thread(read), std::thread(read), std::thread(write, 1),
                           std::thread(write, 2)};
  for (std::thread& thread : threads) thread.join();
  CHECK(wrong == 0);
  CHECK(kernels.size() == 1);
}

}  // namespace
}  // namespace toys
