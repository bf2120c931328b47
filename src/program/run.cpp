#include "program/program_run.hpp"

#include <set>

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
std::string excess_in(const T& x, bool unchecked) {
  if constexpr (logical_value<T>) {
    return x.visit([&](const auto& inside) { return excess_in(inside, unchecked); });
  } else if constexpr (requires { x.bound(); }) {
    const double own =
        ops::two_to(unchecked ? x.precision().integral : ops::held_integral(x.precision()));
    if (!unchecked && x.bound() <= own) return "";
    const double found = ops::measured(ops::testable(x.child())) * ops::unit_of(x.precision());
    return found <= own ? "" : describe_excess(found, dtype_of(x));
  } else {
    return "";
  }
}

template <class... T>
std::string excess_among(const box& value, bool unchecked) {
  std::string found;
  (..., (value.type() == type_of<T> ? void(found = excess_in(value.get<T>(), unchecked)) : void()));
  return found;
}

/// Whether lowering would know the shape of every tensor that comes from outside.
bool states_all_shapes(const program& source) {
  std::set<std::size_t> stated;
  for (const operation& step : source.ops) {
    const auto* const expected = step.op.get_if<Expect>();
    if (expected != nullptr && expected->shape)
      stated.insert(step.inputs.begin(), step.inputs.end());
  }
  for (std::size_t at = 0; at != source.ops.size(); ++at) {
    if (is_one_of<Input, InputTensor, InputShares, Load, LoadTensor>(source.ops[at]) &&
        !stated.contains(at))
      return false;
  }
  return !stated.empty();
}

}  // namespace

void run_with(const untyped_session& session, program_storage& storage, const program& source,
              secret_state* state) {
  const bool unchecked = state != nullptr && state->options().unchecked;
  const auto show_shapes = [](secret_state* own) { own->kerntab_hides_shapes = false; };
  const std::unique_ptr<secret_state, decltype(show_shapes)> until_done(state);
  if (state != nullptr) state->kerntab_hides_shapes = !states_all_shapes(source);
  std::string& excess = storage.first_excess;
  excess.clear();
  const packed_program ops(source);
  const auto look = [&](const op_view& step, const box& value) {
    if (!excess.empty()) return;
    const std::string found =
        excess_among<Tensor, Fixed64Tensor, Fixed128Tensor, HostFixed64Tensor, HostFixed128Tensor,
                     ReplicatedFixed64Tensor, ReplicatedFixed128Tensor>(value, unchecked);
    if (!found.empty())
      excess = fault_at(ops, step, join({quote(ops.name_of(step.at)), " ", found}));
  };
  bool is_refused = false;
  const auto note_refusal = [&](const op_view& /*step*/, const error& failure) {
    is_refused = dynamic_cast<const refusal*>(&failure) != nullptr;
    throw;
  };
  program_run run(session, storage);
  try {
    run.step_through(
        ops, [&](const op_view& step, const box& sent) { return run.transfer(step, sent); },
        every_op, look, note_refusal);
  } catch (const program_error& failure) {
    // The op that is refused is often not the first at fault.
    if (!is_refused || excess.empty()) throw;
    throw program_error(join({excess, "\n", failure.what()}));
  }
  if (!unchecked) excess.clear();
  run.finish();
}

}  // namespace kerntab::detail
