#include <kerntab/party/run_party.hpp>
#include <kerntab/program/passes.hpp>

#include "party/exchange.hpp"
#include "party/roles.hpp"
#include "program/graph.hpp"
#include "program/program_run.hpp"
#include "program/schedule.hpp"

namespace kerntab::detail {

class party::state {
 public:
  /// Of the other roles' ops, it keeps only the transfers, the absent operands, which never travel,
  /// and the texts that may be keys.
  state(packed_program networked, transport& network, party_options options)
      : network_(&network),
        options_(std::move(options)),
        ops_(std::move(networked)),
        digest_(sha256(ops_)) {
    ops_.select(plan());
  }

  traffic_report run(const untyped_session& session, program_storage& storage,
                     std::span<const value_codec> codecs) {
    if (failed_) fail({"an earlier run has failed, and ended the connections"});
    exchange others(*network_, options_, storage.max_tensor_bytes);
    std::string fault;
    try {
      if (!std::exchange(greeted_, true)) others.greet(digest_);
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
  /// Where a Send is among the ops of all roles, and how many rounds come before it.
  struct send_place {
    op_number position;
    schedule::round round;
  };

  std::vector<op_number> plan() {
    const role self = network_->self();
    const schedule all(ops_);
    std::vector<op_number> order = all.order([&](const op_view& step) {
      return owner_of(step) == self || is_one_of<Send, Receive, NoOperand>(step) ||
             (step.kind.output == type_of<HostString> && constant_text(ops_, step.at));
    });
    for (const op_number at : order) {
      if (is_one_of<Send>(ops_[at])) sends_.push_back({at, all.rounds_before(at)});
    }
    rounds_ = all.rounds();
    return order;
  }

  /// An op, and all that would get something from it, also by way of a Save and a Load.
  [[nodiscard]] std::vector<op_number> reached_from(op_number first) const {
    std::vector<bool> is_reached(ops_.size());
    std::vector<op_number> reached;
    std::vector<std::optional<std::string>> saved;  // Keys, where they are constants.
    for (op_number at = first; at != ops_.size(); ++at) {
      const op_view step = ops_[at];
      const auto is_loaded = [&](const std::optional<std::string>& key) {
        return !key || constant_text(ops_, step.inputs[0]).value_or(*key) == *key;
      };
      is_reached[at] =
          at == first ||
          std::ranges::any_of(step.inputs, [&](auto one) { return is_reached[one]; }) ||
          (is_one_of<Load>(step) && std::ranges::any_of(saved, is_loaded));
      if (!is_reached[at]) continue;
      reached.push_back(at);
      if (is_one_of<Save>(step)) saved.push_back(constant_text(ops_, step.inputs[0]));
    }
    return reached;
  }

  /// Gives the fault of a run that has ended in good order. See "what parties say to each other".
  std::string run_own_ops(program_run run, exchange& others,
                          std::span<const value_codec> codecs) const {
    const role self = network_->self();
    std::string refused;
    std::vector<bool> skipped(ops_.size());
    // Values are received in the order in which they are sent.
    auto next_sent = sends_.begin();
    auto next_received = sends_.begin();
    const auto send = [&](const op_view& step, const box& held) {
      const op_number position = next_sent++->position;
      if (owner_of(step) != self) return box();
      if (const role to = step.op.get<Send>().receiver; to != self)
        others.post(position, to, codec_for(codecs, ops_[step.inputs[0]].kind.output), held);
      return run.transfer(step, held);
    };
    const auto receive = [&](const op_view& step, const box& held) {
      const auto [position, round] = *next_received++;
      others.send_ahead();
      others.reach_round(round, rounds_);
      const role from = owner_of(ops_[step.inputs[0]]);
      if (from == self) others.send_through(position);
      if (owner_of(step) != self) return box();
      const box given = from == self
                            ? box()
                            : others.receive(position, from, codec_for(codecs, step.kind.output));
      return others.failure().empty() ? run.transfer(step, from == self ? held : given) : box();
    };
    const auto transfer = [&](const op_view& step, const box& held) {
      return is_one_of<Send>(step) ? send(step, held) : receive(step, held);
    };
    const auto is_wanted = [&](const op_view& step) {
      if (owner_of(step) != self) return false;
      others.send_ahead();
      others.keep_alive();
      return others.failure().empty() && !skipped[step.at];
    };
    // A fault may tell of a revealed result, so the others hear of it only if they need the op.
    const auto on_error = [&](const op_view& step, const error& failure) {
      const bool is_refusal = is_one_of<math::Unlock>(step);
      std::string fault = fault_at(ops_, step, is_refusal ? failure.cause() : failure.what());
      const std::vector<op_number> lost = reached_from(step.at);
      if (std::ranges::any_of(lost, [&](auto at) { return is_one_of<Send>(ops_[at]); }))
        return others.fail_here(std::move(fault));
      for (const op_number at : lost) skipped[at] = true;
      if (refused.empty()) refused = std::move(fault);
    };
    run.step_through(ops_, transfer, is_wanted, [](const op_view&, const box&) {}, on_error);
    others.finish(rounds_);
    if (!others.failure().empty()) return others.failure();
    if (refused.empty()) run.finish();
    return refused;
  }

  transport* network_;
  party_options options_;
  packed_program ops_;  ///< In the order in which they run.
  digest digest_;
  std::vector<send_place> sends_;
  schedule::round rounds_ = 0;
  bool greeted_ = false;
  bool failed_ = false;
};

party::party(const std::function<packed_program()>& make, transport& network,
             party_options options) try {
  packed_program lowered = make();
  const std::vector<role> peers = network.peers();
  require_parties(lowered, [&](role owner) {
    return owner == network.self() || std::find(peers.begin(), peers.end(), owner) != peers.end();
  });
  state_ = std::make_unique<state>(networked(std::move(lowered)), network, std::move(options));
} catch (...) {
  network.abandon(own_fault);
}

party::~party() = default;

traffic_report party::run(const untyped_session& session, program_storage& storage,
                          std::span<const value_codec> codecs) {
  return state_->run(session, storage, codecs);
}

}  // namespace kerntab::detail
