// Three parties that answer many queries over the same connections. They are threads here; give
// each a grpc_transport to make them processes.

#include <future>
#include <iostream>
#include <kerntab/math.hpp>
#include <kerntab/party.hpp>

namespace {

using namespace kerntab;

using Kernels = linked<math::kernels>;

/// alice learns which of her bids reach bob's price, and nobody learns anything else.
void compare(auto& session) {
  const HostPlacement alice("alice"), bob("bob");
  const ReplicatedPlacement parties("alice", "bob", "carole");
  const auto bids = share(session, parties, input.as<HostRing64Tensor>(session, alice, "bids"));
  const auto price = share(session, parties, input.as<HostRing64Tensor>(session, bob, "price"));
  const auto reach = neg(session, parties, math::less(session, parties, bids, price));
  output(session, alice, "reach", reveal(session, alice, reach));
}

void serve(transport& network) {
  // [service]
  party_runner<Kernels> party([](auto& session) { compare(session); }, network);
  const HostPlacement self(network.self());
  for (const int query : {1, 2}) {
    program_session<Kernels> session;
    if (self.owner() == "alice") session.inputs["bids"] = HostRing64Tensor(self, {10, 20, 30});
    if (self.owner() == "bob") session.inputs["price"] = HostRing64Tensor(self, {15 * query});
    party.run(session);
    for (const program_result& result : session.results)
      std::cout << result.value.get<HostBitTensor>() << '\n';
  }
  // [service]
}

}  // namespace

int main() try {
  local_network network({"alice", "bob", "carole"});
  auto bob = std::async(std::launch::async, serve, std::ref(network["bob"]));
  auto carole = std::async(std::launch::async, serve, std::ref(network["carole"]));
  serve(network["alice"]);
  bob.get();
  carole.get();
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
