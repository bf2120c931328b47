#include <kerntab/party/run_party.hpp>
#include <kerntab/program/passes.hpp>
#include <kerntab/program/text.hpp>

#include "party/exchange.hpp"
#include "party/roles.hpp"
#include "program/program_run.hpp"
#include "program/schedule.hpp"

namespace kerntab::detail {

class party::state {
 public:
  state(program networked, transport& network, party_options options)
      : network_(&network),
        options_(std::move(options)),
        networked_(std::move(networked)),
        plan_(networked_),
        order_(plan_.order()) {}

  traffic_report run(const untyped_session& session, program_storage& storage,
                     std::span<const value_codec> codecs) {
    if (failed_) fail({"an earlier run has failed, and ended the connections"});
    exchange others(*network_, options_, storage.max_tensor_bytes);
    std::string fault;
    try {
      if (!std::exchange(greeted_, true)) others.greet(networked_);
      fault = run_own_ops({session, storage}, others, codecs);
    } catch (...) {
      failed_ = true;
      network_->abandon(others.shared_fault());
      throw;
    }
    if (!fault.empty()) throw program_error(fault);
    return others.sent();
  }

 private:
  [[nodiscard]] std::size_t position_of(const operation& step) const {
    return static_cast<std::size_t>(&step - networked_.ops.data());
  }

  /// An op, and all that would get something from it, also by way of a Save and a Load.
  [[nodiscard]] std::vector<std::size_t> reached_from(std::size_t first) const {
    const graph needs(networked_);
    std::vector<bool> is_reached(networked_.ops.size());
    std::vector<std::size_t> reached;
    std::vector<std::optional<std::string>> saved;  // Keys, where they are constants.
    for (std::size_t at = first; at != is_reached.size(); ++at) {
      const operation& step = networked_.ops[at];
      const auto is_loaded = [&](const std::optional<std::string>& key) {
        return !key || needs.constant_text(step.inputs[0]).value_or(*key) == *key;
      };
      is_reached[at] =
          at == first ||
          std::ranges::any_of(step.inputs, [&](auto one) { return is_reached[one]; }) ||
          (is_one_of<Load>(step) && owner_of(step) == network_->self() &&
           std::ranges::any_of(saved, is_loaded));
      if (!is_reached[at]) continue;
      reached.push_back(at);
      if (is_one_of<Save>(step)) saved.push_back(needs.constant_text(step.inputs[0]));
    }
    return reached;
  }

  /// Gives the fault of a run that has ended in good order. See "what parties say to each other".
  std::string run_own_ops(program_run run, exchange& others,
                          std::span<const value_codec> codecs) const {
    const role self = network_->self();
    std::string refused;
    std::vector<bool> skipped(networked_.ops.size());
    const auto codec_of = [&](const operation& receive) -> const auto& {
      return codec_for(codecs, receive.output);
    };
    const auto post = [&](const operation& send, const operation& receive,
                          const box& held) -> std::pair<box, box> {
      if (owner_of(send) != self) return {};
      if (owner_of(receive) == self) {
        return others.failure().empty() ? run.arrive(send, receive, held) : std::pair<box, box>();
      }
      others.post(position_of(send), owner_of(receive), codec_of(receive), held);
      return {HostUnit(HostPlacement(self), {}), box()};
    };
    const auto is_own = [&](const operation& step) {
      if (owner_of(step) != self) return false;
      others.send_ahead();
      others.keep_alive();
      return others.failure().empty() && !skipped[position_of(step)];
    };
    const auto deliver = [&](const operation& step, box& value) {
      const std::size_t sender = plan_.sender_of(position_of(step));
      if (sender == no_op) return;
      others.send_ahead();
      others.reach_round(plan_.rounds_before(sender), plan_.rounds());
      const role from = owner_of(networked_.ops[sender]);
      if (from == self) return others.send_through(sender);
      if (owner_of(step) != self) return;
      const box given = others.receive(sender, from, codec_of(step));
      if (others.failure().empty()) value = run.arrive(networked_.ops[sender], step, given).second;
    };
    // A fault may tell of a revealed result, so the others hear of it only if they need the op.
    const auto on_error = [&](const operation& step, const error& failure) {
      const bool is_refusal = is_one_of<math::Unlock>(step);
      std::string fault = fault_at(networked_, step, is_refusal ? failure.cause() : failure.what());
      const std::vector<std::size_t> lost = reached_from(position_of(step));
      if (std::ranges::any_of(lost, [&](auto at) { return is_one_of<Send>(networked_.ops[at]); }))
        return others.fail_here(std::move(fault));
      for (const std::size_t at : lost) skipped[at] = true;
      if (refused.empty()) refused = std::move(fault);
    };
    run.step_through(networked_, post, is_own, deliver, on_error, order_);
    others.finish(plan_.rounds());
    if (!others.failure().empty()) return others.failure();
    if (refused.empty()) run.finish();
    return refused;
  }

  transport* network_;
  party_options options_;
  program networked_;
  schedule plan_;
  std::vector<std::size_t> order_;
  bool greeted_ = false;
  bool failed_ = false;
};

party::party(const std::function<program()>& make, transport& network, party_options options) try {
  program lowered = make();
  const std::vector<role> peers = network.peers();
  require_parties(lowered, [&](role owner) {
    return owner == network.self() || std::find(peers.begin(), peers.end(), owner) != peers.end();
  });
  state_ = std::make_unique<state>(add_networking(std::move(lowered)), network, std::move(options));
} catch (...) {
  network.abandon(own_fault);
}

party::~party() = default;

traffic_report party::run(const untyped_session& session, program_storage& storage,
                          std::span<const value_codec> codecs) {
  return state_->run(session, storage, codecs);
}

}  // namespace kerntab::detail
