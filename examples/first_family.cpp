// The README's example. It needs only the core.

#include <iostream>
#include <variant>
#include <vector>

// clang-format off
// NOLINTBEGIN(bugprone-exception-escape): each alternative has a row.
// [family]
#include <kerntab/dispatch.hpp>

struct Cpu {};  // A placement says where a kernel runs.

KERNTAB_OP(Total, total);

template <class T>
double add_up(auto& /*session*/, Cpu, const std::vector<T>& x) {
  double sum = 0;
  for (const T one : x) sum += one;
  return sum;
}

// A row is (placement, (inputs) -> output, kind, kernel). A family has one for each T.
KERNTAB_FAMILY(Rows, Total, ((T, kerntab::types<int, float>)),
  (Cpu, (std::vector<T>) -> double, runtime, add_up<T>));

int main() {
  kerntab::eager_session<Rows> session;
  std::cout << total(session, Cpu{}, std::vector{1, 2}) << '\n';  // 3

  // Where the type is known only at run time, dispatch takes the place of a switch.
  const std::variant<std::vector<int>, std::vector<float>> tensor = std::vector{1.5F, 3.0F};
  std::cout << kerntab::dispatch(total, session, Cpu{}, tensor) << '\n';  // 4.5
}
// [family]
// NOLINTEND(bugprone-exception-escape)
// clang-format on
