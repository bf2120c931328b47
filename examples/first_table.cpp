#include <iostream>
#include <string>

// [table]
#include <kerntab/core.hpp>

struct Cpu {};  // A placement.
struct Text {   // A value type.
  std::string chars;
};

KERNTAB_OP(CharAt, char_at, (std::size_t, position));

Text text_char_at(auto& /*session*/, const Cpu&, std::size_t position, const Text& x) {
  return {x.chars.substr(position, 1)};
}

// clang-format off
KERNTAB_KERNELS(TextRows, CharAt,
  (Cpu, (Text) -> Text, runtime, text_char_at),
);
// clang-format on

int main() {
  kerntab::eager_session<kerntab::registry<TextRows>> session;
  std::cout << char_at(session, Cpu{}, 1, Text{"abc"}).chars << '\n';  // b
}
// [table]
