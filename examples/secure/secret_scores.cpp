// Computing on secrets with typed calls. One process plays all three parties here.

#include <iostream>
#include <kerntab/math.hpp>
#include <kerntab/program.hpp>

int main() try {
  // [secrets]
  using namespace kerntab;
  program_session<linked<math::kernels>> session;
  const HostPlacement alice("alice"), bob("bob"), carole("carole");
  const ReplicatedPlacement parties("alice", "bob", "carole");

  const auto secret = [&](const HostFloat64Tensor& x) {
    const auto fixed = fixedpoint_encode.as<HostFixed128Tensor>(session, x.placement(), 24, 40, x);
    return share(session, parties, fixed);
  };
  const auto points = secret({alice, {{1, 2}, {-3, 0.5}}});
  const auto weights = secret({bob, {0.5, -0.25}});

  const auto scores = math::rounded_dot(session, parties, points, weights);
  const auto chances = math::sigmoid(session, parties, scores);
  std::cout << reveal(session, carole, chances) << '\n';
  // [secrets]

  // [subscript]
  const auto column = math::subscript(session, parties, "..., -1, None", points);
  // [subscript]
  std::cout << reveal(session, carole, column) << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
