// A protocol from outside the library, made of the parts that its own are made of.

#include <iostream>
#include <kerntab/math.hpp>

// [protocol]
namespace mine {

using namespace kerntab;

/// x * y + u * v, for the price of one product.
KERNTAB_OP(TwoProducts, two_products);

template <class Session, class T>
Replicated<T> sum_then_reshare(Session& session, const ReplicatedPlacement& parties,
                               const Replicated<T>& x, const Replicated<T>& y,
                               const Replicated<T>& u, const Replicated<T>& v) {
  const math::per_party<T> first = math::product_terms(session, Mul{}, x, y);
  const math::per_party<T> second = math::product_terms(session, Mul{}, u, v);
  return reshare<T>(session, parties, parties, [&](std::size_t party) {
    return compute(session, Add{}, first.copy(party), second.copy(party));
  });
}

// clang-format off
KERNTAB_FAMILY(Rows, TwoProducts, ((S, types<ReplicatedRing64Tensor, ReplicatedRing128Tensor>)),
  (ReplicatedPlacement, (S, S, S, S) -> S, concrete, sum_then_reshare));
// clang-format on

struct Kernels : overlay<Rows, math::kernels> {};

}  // namespace mine
// [protocol]

int main() try {
  using namespace mine;
  eager_session<Kernels> session;
  const HostPlacement alice("alice");
  const ReplicatedPlacement parties("alice", "bob", "carole");
  const auto x = share(session, parties, HostRing64Tensor(alice, {1, 2, 3}));
  const auto y = share(session, parties, HostRing64Tensor(alice, {4, 5, 6}));
  std::cout << reveal(session, alice, two_products(session, parties, x, x, x, y)) << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
