// The README's example of one op on two placements.

#include <iostream>
#include <kerntab/kerntab.hpp>

int main() try {
  using namespace kerntab;
  // [slice]
  linked_session<builtin> session;
  const HostPlacement alice("alice"), bob("bob");
  const ReplicatedPlacement parties("alice", "bob", "carole");
  const HostRing64Tensor x(alice, {1, 2, 3, 4});
  const auto backwards = SliceInfo::numpy("::-2");

  std::cout << slice(session, alice, backwards, x) << '\n';  // [4 2]
  const auto secret = slice(session, parties, backwards, share(session, parties, x));
  std::cout << reveal(session, bob, secret) << '\n';  // [4 2]
  // [slice]
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
