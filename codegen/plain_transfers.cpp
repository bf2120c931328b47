#include "plain_transfers.hpp"

#include <algorithm>
#include <kerntab/program/detail/graph.hpp>

namespace kerntab::cli {
namespace {

/// The roles that see an op's inputs and its result. None, for a replicated op.
std::vector<role> viewers_of(const operation& step) {
  if (const auto* const send = step.op.get_if<Send>()) return {send->receiver};
  if (const auto* const host = step.placement.get_if<HostPlacement>()) return {host->owner()};
  const auto* const mirrors = step.placement.get_if<Mirrored3Placement>();
  if (mirrors == nullptr) return {};
  return {mirrors->host(0).owner(), mirrors->host(1).owner(), mirrors->host(2).owner()};
}

}  // namespace

std::vector<reveal_site> plain_transfers(const program& logical) {
  const detail::graph needs(logical);
  std::vector<bool> from_data(logical.ops.size());
  std::vector<reveal_site> sites;
  for (const std::size_t at : needs.order()) {
    const operation& step = logical.ops[at];
    const std::string_view name = step.op.type().name();
    bool tainted = name == "Input" || name == "Load" ||
                   (needs.sender_of(at) != detail::no_op && from_data[needs.sender_of(at)]);
    for (const std::size_t from : step.inputs) tainted = tainted || from_data[from];
    from_data[at] = tainted && !step.output.name().ends_with("Shape");
    for (const role viewer : viewers_of(step)) {
      const auto is_new_to_viewer = [&](std::size_t from) {
        const std::vector<role> holders = viewers_of(logical.ops[from]);
        return from_data[from] && !holders.empty() &&
               std::find(holders.begin(), holders.end(), viewer) == holders.end();
      };
      if (std::any_of(step.inputs.begin(), step.inputs.end(), is_new_to_viewer))
        sites.push_back({step.name, step.position, viewer});
    }
  }
  return sites;
}

}  // namespace kerntab::cli
