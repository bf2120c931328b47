// Adds a value type to a built-in op, from outside the library.

#include <iostream>
#include <kerntab/kerntab.hpp>
#include <string>

// [rows]
namespace text {

using kerntab::HostPlacement, kerntab::ReplicatedPlacement, kerntab::IndexAxis;

struct Bytes {
  std::string chars;
};
KERNTAB_TYPE(SharedBytes, kerntab::Replicated<Bytes>);

Bytes byte_at(auto& /*session*/, const HostPlacement&, std::size_t axis, std::size_t index,
              const Bytes& x) {
  if (axis != 0 || index >= x.chars.size()) throw kerntab::error("there is no such byte");
  return {x.chars.substr(index, 1)};
}

// clang-format off
KERNTAB_KERNELS(BytesRows, IndexAxis,
  (HostPlacement, (Bytes) -> Bytes, runtime, byte_at),
  (ReplicatedPlacement, (SharedBytes) -> SharedBytes, concrete, kerntab::per_share<IndexAxis>),
);
// clang-format on

struct Kernels : kerntab::registry<kerntab::builtin, BytesRows> {};

}  // namespace text
// [rows]

int main() try {
  kerntab::eager_session<text::Kernels> session;
  const kerntab::ReplicatedPlacement parties("alice", "bob", "carole");
  const std::string parts[] = {"abc", "def", "ghi"};
  const text::SharedBytes shared(parties, [&](std::size_t party, std::size_t slot) {
    return text::Bytes{parts[(party + slot) % 3]};
  });
  std::cout << kerntab::index_axis(session, parties, 0, 1, shared).share(1, 1).chars << '\n';
  try {
    kerntab::index_axis(session, parties, 0, 9, shared);
  } catch (const kerntab::error& failure) {
    std::cout << failure.what() << '\n';
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
