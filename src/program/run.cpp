#include "program/program_run.hpp"

namespace kerntab::detail {

const box& program_storage::given(const std::string& name) const {
  const auto found = inputs.find(name);
  if (found == inputs.end()) fail({"the input ", quote(name), " was not given"});
  return found->second;
}

const box& program_storage::saved_or_given(const HostPlacement& host,
                                           const std::string& key) const {
  const auto found = stored_.find({host.owner().name(), key});
  return found != stored_.end() ? *found->second : given(key);
}

void program_storage::output(box placement, const std::string& tag, box held) {
  results.push_back({tag, std::move(placement), std::move(held)});
}

void program_storage::save(const HostPlacement& host, const std::string& key, const box& held) {
  stored_[{host.owner().name(), key}] = std::make_shared<const box>(held);
  results.push_back({key, host, held, true});
}

void run_with(const untyped_session& session, program_storage& storage, const program& source) {
  program_run run(session, storage);
  run.step_through(
      source, [&](const auto&... transfer) { return run.arrive(transfer...); }, every_op,
      [](const operation&, const box&) {});
  run.finish();
}

}  // namespace kerntab::detail
