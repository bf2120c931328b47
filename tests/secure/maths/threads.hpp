#pragma once

/// Runs three parties as threads.

#include <array>
#include <future>
#include <kerntab/math.hpp>
#include <kerntab/party.hpp>

#include "support/check.hpp"

namespace maths {

using namespace kerntab;
using Kernels = linked<math::kernels>;
using Tracer = tracing_session<Kernels>;
using Runner = program_session<Kernels>;

inline const HostPlacement alice("alice");
inline const HostPlacement bob("bob");
inline const HostPlacement carole("carole");
inline const ReplicatedPlacement parties("alice", "bob", "carole");

/// What `party(transport&)` gives for each of the three.
template <class Party>
auto each_party(Party party) {
  local_network network({"alice", "bob", "carole"});
  auto first = std::async(std::launch::async, party, std::ref(network["alice"]));
  auto second = std::async(std::launch::async, party, std::ref(network["bob"]));
  auto third = party(network["carole"]);
  return std::array{first.get(), second.get(), third};
}

}  // namespace maths
