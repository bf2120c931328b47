// Indexing, sharing and a secret product, which need only the headers and libcrypto.

#include <iostream>
#include <kerntab/math.hpp>

int main() try {
  using namespace kerntab;
  eager_session<math::kernels> session;
  const HostPlacement alice("alice");
  const ReplicatedPlacement parties("alice", "bob", "carole");
  const HostFloat64Tensor x(alice, {{1, 2}, {-3, 0.5}});
  const auto secret =
      share(session, parties, fixedpoint_encode.as<HostFixed128Tensor>(session, alice, 24, 40, x));
  const auto row = index_axis(session, parties, 0, 1, secret);
  const auto squares = reveal(session, alice, math::rounded_mul(session, parties, row, row));
  std::cout << fixedpoint_decode.as<HostFloat64Tensor>(session, alice, squares) << '\n';
} catch (const kerntab::error& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
