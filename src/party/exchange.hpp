#pragma once

/// Note: what parties say to each other.
///
/// On each stream: a greeting, then for each run its values and a header that says "done". A value
/// is a header of two 64-bit numbers, the position of its Send and its size, and then its encoding.
/// Once a run has failed, each value and each "done" is only a header whose size says so. The run
/// then ends at every party, and the streams are ready for the next.
///
/// Values go in the order of "rounds". A party first sends as much of a round as the transport
/// takes without a reader, which is usually all. The remaining transfers it takes in the order that
/// every party does, so each waits only for one that is behind it, and there is no deadlock.

#include <algorithm>
#include <array>
#include <chrono>
#include <kerntab/party/run_party.hpp>
#include <kerntab/tensor/detail/storage.hpp>
#include "party/digest.hpp"
#include "party/outbox.hpp"

namespace kerntab::detail {

class exchange {
 public:
  exchange(transport& network, const party_options& options, std::size_t max_tensor_bytes)
      : network_(&network),
        options_(&options),
        max_bytes_(std::min(max_tensor_bytes, SIZE_MAX / 2) + wrapping_bytes) {
    for (const role peer : network.peers()) outboxes_.emplace_back(peer);
  }

  /// What to tell the others, should the run fail.
  [[nodiscard]] const std::string& shared_fault() const { return shared_fault_; }
  [[nodiscard]] traffic_report sent() const {
    traffic_report all;
    for (const outbox& one : outboxes_) all.emplace(one.peer().name(), one.count());
    return all;
  }

  void greet(const digest& own_program) {
    const greeting ours{{"kerntab party 4"}, own_program, sha256(options_->run_id)};
    std::vector<std::pair<role, greeting>> theirs;
    sharing_faults([&] {
      for (const role peer : network_->peers()) send_plain(peer, ours);
      for (const role peer : network_->peers())
        theirs.emplace_back(peer, receive_plain<greeting>(peer));
      const auto require_same = [&](auto greeting::* part, const char* what) {
        std::string others;
        for (const auto& [peer, given] : theirs) {
          if (given.*part != ours.*part)
            others.append(others.empty() ? "" : " and ").append(peer.name());
        }
        if (!others.empty())
          fail({"the ", what, " of ", others, " is not that of ", network_->self().name()});
      };
      require_same(&greeting::protocol, "protocol version");
      require_same(&greeting::program, "program");
      require_same(&greeting::run, "run id");
    });
  }

  /// Why this run has failed, if it has.
  [[nodiscard]] const std::string& failure() const { return failure_; }
  void fail_here(std::string cause) {
    failure_ = std::move(cause);
    failed_size_ = failed_here;
  }

  /// The value leaves with the others of its round.
  void post(std::size_t position, role to, const value_codec& codec, const box& x) {
    for (outbox& one : outboxes_) {
      if (one.peer() != to) continue;
      failure_.empty() ? one.add(position, codec, x) : one.add({position, failed_size_});
    }
    has_news_ = true;
  }

  /// Once a round's values are all posted, sends those that need not wait for their reader.
  void send_ahead() {
    if (std::exchange(has_news_, false)) send(network_->send_window(), SIZE_MAX);
  }

  /// Sends the value of this Send, if it has not gone yet.
  void send_through(std::size_t position) { send(SIZE_MAX, position); }

  /// Says that `done` rounds are over.
  void reach_round(std::size_t done, std::size_t total) {
    if (std::exchange(round_, done) != done && options_->on_round)
      options_->on_round({done, total, waited_});
  }

  /// Empty if the run has failed at the sender.
  box receive(std::size_t position, role from, const value_codec& codec) {
    const std::size_t size = sharing_faults([&] { return expect(position, from); });
    if (size >= failed_elsewhere) return {};
    if (size > max_bytes_)
      refuse(from, join({"its ", size, " bytes are past the limit of ", max_bytes_}));
    // A tensor's elements come last, so aligning the end lets them be used where they land.
    const std::size_t padding = (0 - size) % 64;
    const storage memory = unlimited_storage(padding + size);
    const std::span<char> bytes(static_cast<char*>(memory.data()) + padding, size);
    for (std::size_t done = 0; done != size;) {
      const std::size_t step = std::min(transfer_step, size - done);
      sharing_faults([&] { wait_for(from, bytes.subspan(done, step)); });
      report(*options_, {from, false, done += step, size});
    }
    const decode_options limits{.max_bytes = max_bytes_};
    try {
      value_reader reader(limits, &memory);
      return codec.read(reader, envelope({bytes.data(), size}, limits));
    } catch (const error& failure) {
      refuse(from, failure.what());
    }
  }

  /// Returns once every party has run all its ops.
  void finish(std::size_t rounds) {
    sharing_faults([&] {
      for (const role peer : network_->peers())
        send_plain(peer, value_header{done_position, failure_.empty() ? 0 : failed_size_});
      for (const role peer : network_->peers()) expect(done_position, peer);
    });
    reach_round(rounds, rounds);
  }

  void keep_alive() {
    sharing_faults([&] { network_->keep_alive(); });
  }

 private:
  struct greeting {
    std::array<char, 16> protocol;
    digest program;
    digest run;
  };

  static constexpr std::uint64_t done_position = UINT64_MAX;
  static constexpr std::uint64_t failed_here = UINT64_MAX;
  static constexpr std::uint64_t failed_elsewhere = UINT64_MAX - 1;
  static constexpr std::size_t wrapping_bytes = std::size_t{1} << 16U;

  /// A tensor that is just within the program's limit is past it once encoded.
  static storage unlimited_storage(std::size_t size) {
    const tensor_limit_scope unlimited(SIZE_MAX);
    return storage(size);
  }

  [[noreturn]] void refuse(role from, std::string_view cause) {
    shared_fault_ = join({"it could not accept a value from ", from.name()});
    fail({"cannot accept a value from ", from.name(), ": ", cause});
  }

  template <class Action>
  std::invoke_result_t<Action> sharing_faults(Action action) {
    try {
      return action();
    } catch (const error& failure) {
      shared_fault_ = failure.what();
      throw;
    }
  }

  void send(std::size_t bytes, std::size_t last_position) {
    sharing_faults([&] {
      for (outbox& one : outboxes_) one.send(*network_, *options_, bytes, last_position);
    });
  }

  void wait_for(role from, std::span<char> out) {
    const auto start = std::chrono::steady_clock::now();
    network_->receive(from, out);
    waited_ += std::chrono::steady_clock::now() - start;
  }

  void send_plain(role to, const auto& plain) { network_->send(to, std::array{bytes_of(plain)}); }

  template <class Plain>
  Plain receive_plain(role from) {
    Plain plain{};
    wait_for(from, {reinterpret_cast<char*>(&plain), sizeof plain});
    return plain;
  }

  /// Any other header is a value sent twice, out of turn, or by a role that is not its sender.
  std::size_t expect(std::uint64_t position, role from) {
    const auto next = receive_plain<value_header>(from);
    if (next.position != position)
      fail({from.name(), next.position == done_position
                             ? " finished without sending a value that it owes"
                             : " sent a value that the program does not have it send now"});
    if (next.size == failed_here && failed_size_ != failed_here)
      failure_ = join({from.name(), " stopped: ", own_fault});
    if (next.size == failed_elsewhere && failure_.empty()) failure_ = "another party has stopped";
    return next.size;
  }

  transport* network_;
  const party_options* options_;
  std::size_t max_bytes_;
  std::deque<outbox> outboxes_;
  std::string failure_;
  std::uint64_t failed_size_ = failed_elsewhere;
  bool has_news_ = false;
  std::size_t round_ = SIZE_MAX;
  std::chrono::nanoseconds waited_{0};
  std::string shared_fault_ = own_fault;
};

}  // namespace kerntab::detail
