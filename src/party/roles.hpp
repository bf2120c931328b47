#pragma once

#include <concepts>

#include "program/faults.hpp"

namespace kerntab::detail {

inline role owner_of(const operation& step) { return step.placement.get<HostPlacement>().owner(); }

template <std::predicate<role> Known>
void require_parties(const program& source, Known is_known) {
  for (const operation& step : source.ops) {
    if (step.placement.type() != type_of<HostPlacement>)
      fail_at(source, step, {"this op is not on a host; lower the program first"});
    if (!is_known(owner_of(step)))
      fail_at(source, step, {"the role ", owner_of(step).name(), " is not among the peers"});
  }
}

}  // namespace kerntab::detail
