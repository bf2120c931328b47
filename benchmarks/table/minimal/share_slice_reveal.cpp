#include <kerntab/kerntab.hpp>

using namespace kerntab;

HostRing64Tensor minimal() {
  eager_session<builtin> session;
  const HostPlacement alice("alice");
  const ReplicatedPlacement parties("alice", "bob", "carole");
  const auto secret = share(session, parties, HostRing64Tensor(alice, {1, 2, 3}));
  return reveal(session, alice, slice(session, parties, SliceInfo::numpy({{1, 3}}), secret));
}
