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
    try {
      if (!std::exchange(greeted_, true)) others.greet(to_string(networked_));
      run_own_ops({session, storage}, others, codecs);
      return others.sent();
    } catch (...) {
      failed_ = true;
      network_->abandon(others.shared_fault());
      throw;
    }
  }

 private:
  /// See "what parties say to each other".
  void run_own_ops(program_run run, exchange& others, std::span<const value_codec> codecs) const {
    const role self = network_->self();
    const auto position_of = [&](const operation& step) {
      return static_cast<std::size_t>(&step - networked_.ops.data());
    };
    const auto codec_of = [&](const operation& receive) -> const auto& {
      return codec_for(codecs, receive.output);
    };
    const auto post = [&](const operation& send, const operation& receive,
                          const box& held) -> std::pair<box, box> {
      if (owner_of(send) != self) return {};
      if (owner_of(receive) == self) return run.arrive(send, receive, held);
      others.post(position_of(send), owner_of(receive), codec_of(receive), held);
      return {HostUnit(HostPlacement(self), {}), box()};
    };
    const auto is_own = [&](const operation& step) {
      if (owner_of(step) != self) return false;
      others.send_ahead();
      others.keep_alive();
      return true;
    };
    const auto deliver = [&](const operation& step, box& value) {
      const std::size_t sender = plan_.sender_of(position_of(step));
      if (sender == no_op) return;
      others.send_ahead();
      others.reach_round(plan_.rounds_before(sender), plan_.rounds());
      const role from = owner_of(networked_.ops[sender]);
      if (from == self) return others.send_through(sender);
      if (owner_of(step) != self) return;
      value = run.arrive(networked_.ops[sender], step, others.receive(sender, from, codec_of(step)))
                  .second;
    };
    run.step_through(networked_, post, is_own, deliver, order_);
    others.finish(plan_.rounds());
    run.finish();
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
