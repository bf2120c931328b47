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

namespace {

/// What to say of fixed-point numbers that are outside their type; otherwise nothing.
template <class T>
std::string excess_in(const T& x) {
  if constexpr (logical_value<T>) {
    return x.visit([](const auto& inside) { return excess_in(inside); });
  } else if constexpr (requires { x.bound(); }) {
    const double own = ops::two_to(x.precision().integral);
    if (x.bound() <= own) return "";
    const double found = ops::measured(ops::testable(x.child())) * ops::unit_of(x.precision());
    return found <= own ? "" : describe_excess(found, dtype_of(x));
  } else {
    return "";
  }
}

template <class... T>
std::string excess_among(const box& value) {
  std::string found;
  (..., (value.type() == type_of<T> ? void(found = excess_in(value.get<T>())) : void()));
  return found;
}

}  // namespace

void run_with(const untyped_session& session, program_storage& storage, const program& source,
              const session_options& options) {
  std::string& excess = storage.first_excess;
  excess.clear();
  const auto look = [&](const operation& step, const box& value) {
    if (options.unchecked || !excess.empty()) return;
    const std::string found =
        excess_among<Tensor, Fixed64Tensor, Fixed128Tensor, HostFixed64Tensor, HostFixed128Tensor,
                     ReplicatedFixed64Tensor, ReplicatedFixed128Tensor>(value);
    if (!found.empty()) excess = fault_at(source, step, join({quote(step.name), " ", found}));
  };
  bool is_refused = false;
  const auto note_refusal = [&](const operation& /*step*/, const error& failure) {
    is_refused = dynamic_cast<const refusal*>(&failure) != nullptr;
    throw;
  };
  program_run run(session, storage);
  try {
    run.step_through(
        source, [&](const auto&... transfer) { return run.arrive(transfer...); }, every_op, look,
        note_refusal);
  } catch (const program_error& failure) {
    // The op that is refused is often not the first at fault.
    if (!is_refused || excess.empty()) throw;
    throw program_error(join({excess, "\n", failure.what()}));
  }
  run.finish();
}

}  // namespace kerntab::detail
