#pragma once

#include <concepts>

#include "program/faults.hpp"

namespace kerntab::detail {

inline role owner_of(const op_view& step) { return step.placement.get<HostPlacement>().owner(); }

template <std::predicate<role> Known>
void require_parties(const packed_program& ops, Known is_known) {
  for (op_number at = 0; at != ops.size(); ++at) {
    const op_view step = ops[at];
    if (step.placement.type() != type_of<HostPlacement>)
      fail_at(ops, step, {"this op is not on a host; lower the program first"});
    if (!is_known(owner_of(step)))
      fail_at(ops, step, {"the role ", owner_of(step).name(), " is not among the peers"});
  }
}

}  // namespace kerntab::detail
