// A linear op on every placement, from outside the library.

#include <iostream>
#include <kerntab/kerntab.hpp>
#include <vector>

// [transpose]
namespace mine {

using namespace kerntab;

KERNTAB_OP(Transpose, transpose);

/// A view with the axes in reverse order.
template <host_tensor T>
T host_transpose(auto& /*session*/, const HostPlacement& host, const T& x) {
  extents shape;
  std::vector<std::int64_t> strides;
  for (std::size_t axis = x.rank(); axis-- != 0;) {
    shape.push_back(x.shape()[axis]);
    strides.push_back(x.strides()[axis]);
  }
  return {host, x.strided(shape, strides)};
}

// clang-format off
KERNTAB_FAMILY(HostRows, Transpose, ((T, host_tensor_types)),
  (HostPlacement, (T) -> T, runtime, host_transpose));
// clang-format on

struct Kernels : registry<builtin, HostRows, linear_rows<Transpose>> {};

}  // namespace mine
// [transpose]

int main() try {
  using namespace mine;
  eager_session<Kernels> session;
  static_assert(verify<eager_session<Kernels>, linear_rows<Transpose>>());
  const HostPlacement alice("alice");
  const HostFloat64Tensor x(alice, {{1, 2, 3}, {4, 5, 6.5}});
  const auto fixed = fixedpoint_encode.as<HostFixed64Tensor>(session, alice, 14, 23, x);

  const ReplicatedPlacement parties("alice", "bob", "carole");
  const Fixed64Tensor secret = transpose(session, parties, Fixed64Tensor(fixed));
  std::cout << reveal(session, alice, secret.get<ReplicatedFixed64Tensor>()) << '\n';

  const Mirrored3Placement mirrors("alice", "bob", "carole");
  std::cout << transpose(session, mirrors, mirror(session, mirrors, x)).copy(2).shape() << '\n';
  std::cout << rows<only<Kernels, Transpose>>.size() << " rows\n";
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
