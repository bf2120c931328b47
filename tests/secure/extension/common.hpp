#pragma once

#include <kerntab/additive.hpp>
#include <kerntab/encoding.hpp>
#include <kerntab/private.hpp>
#include <kerntab/values/print.hpp>

#include "pysyft/fixed_precision.hpp"
#include "support/check.hpp"

namespace extension {

using namespace kerntab;

inline const HostPlacement alice("alice"), bob("bob"), carole("carole"), eve("eve");
inline const ReplicatedPlacement three("alice", "bob", "carole");
inline const AdditivePlacement four("bob", "carole", "dave", "eve");

inline HostRing64Tensor ring(const std::vector<std::uint64_t>& numbers) {
  return {alice, numbers, {numbers.size()}};
}

}  // namespace extension
