#include <iostream>
#include <kerntab/dynamic.hpp>

#include "shapes_table.hpp"

int main() try {
  using namespace shapes;
  using Session = kerntab::eager_session<Kernels>;
  static_assert(kerntab::verify<Session>());
  Session session;

  const Square big = scale(session, Cpu{}, 3, unit.as<Square>(session, Cpu{}));
  std::cout << area(session, Cpu{}, std::array{big, Square{2}}) << '\n';  // 13

  // The same rows by their run-time types.
  const auto& table = kerntab::jump_table_of<Session>;
  const kerntab::box circle = table(session, Scale{2}, Cpu{}, Circle{1});
  std::cout << table(session, Area{}, Cpu{}, circle).get<double>() << '\n';  // 3.14159
  std::cout << table.size() << " rows\n";
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
