#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <kerntab/party/grpc_transport.hpp>
#include <mutex>
#include <thread>
#include "net/connector.hpp"

namespace kerntab {

/// Note: whom a timeout blames.
///
/// gRPC's keepalive ends a connection whose other side does not answer a ping within the timeout.
/// gRPC answers only while some thread waits for its events, so a thread of ours does that between
/// these calls. A party that is idle or in a long op then answers, and one that is frozen or cannot
/// be reached does not.

namespace {

class connections final : public transport {
 public:
  connections(role self, const grpc_options& options)
      : self_(self),
        timeout_(std::min(options.timeout, longest_timeout)),
        likely_cause_(options.tls
                          ? "it may not be running, may use plaintext, or may not trust or be "
                            "trusted by this certificate authority"
                          : "it may not be running, may be at another address, or may use TLS"),
        on_tick_(options.on_tick),
        links_(self, detail::with_checked_authority(options)) {
    try {
      connect();
    } catch (const error& failure) {
      leave(detail::frame_kind::complaint, failure.what());
      throw;
    }
    listener_ = std::jthread([this](const std::stop_token& stop) { listen_until(stop); });
  }

  ~connections() override {
    listener_ = {};
    leave(detail::frame_kind::goodbye, "");
  }

  [[nodiscard]] role self() const override { return self_; }

  [[nodiscard]] std::vector<role> peers() const override {
    std::vector<role> names;
    names.reserve(links_.peers.size());
    for (const auto& [name, peer] : links_.peers) names.emplace_back(name);
    return names;
  }

  [[nodiscard]] std::size_t send_window() const override { return detail::most_unread / 4 * 3; }

  void send(role to, std::span<const std::string_view> pieces) override {
    const std::lock_guard lock(busy_);
    detail::link& stream = link_to(to);
    std::size_t left = 0;
    for (const std::string_view one : pieces) left += one.size();
    auto next = pieces.begin();
    for (std::string_view rest; left != 0;) {
      await(to, [&] { return stream.can_write(); });
      const std::size_t size = std::min(left, detail::max_frame_bytes);
      stream.write(detail::frame_kind::data, size, [&](char* out) {
        for (char* const end = out + size; out != end;) {
          while (rest.empty()) rest = *next++;
          const std::size_t copied = rest.copy(out, static_cast<std::size_t>(end - out));
          rest.remove_prefix(copied);
          out += copied;
        }
      });
      left -= size;
    }
  }

  void receive(role from, std::span<char> out) override {
    const std::lock_guard lock(busy_);
    detail::link& stream = link_to(from);
    while (!(out = stream.take(out)).empty()) await(from, [&] { return stream.has_data(); });
  }

  void keep_alive() override {
    if (clock::now() - last_served_ < tick) return;
    const std::lock_guard lock(busy_);
    while (serve(std::chrono::milliseconds(0))) {
    }
    raise_faults();
  }

  void abandon(std::string_view reason) noexcept override {
    const std::lock_guard lock(busy_);
    leave(detail::frame_kind::complaint, reason);
  }

 private:
  using clock = detail::net_clock;
  static constexpr std::chrono::milliseconds tick{20};
  /// As good as for ever, and far from overflowing the clock.
  static constexpr std::chrono::milliseconds longest_timeout = std::chrono::years(100);

  /// Time spent listening. While this process was stopped it heard nobody, so a long gap between
  /// two looks counts as a short one.
  class attention {
   public:
    clock::duration so_far() {
      const clock::time_point before = std::exchange(last_look_, clock::now());
      return total_ += std::min<clock::duration>(last_look_ - before, 5 * tick);
    }

   private:
    clock::time_point last_look_ = clock::now();
    clock::duration total_{0};
  };

  detail::link& link_to(role peer) {
    const auto found = links_.peers.find(peer.name());
    if (found == links_.peers.end())
      detail::fail({"the role ", peer.name(), " is not among the peers"});
    if (has_left_) detail::fail({"this transport has been abandoned"});
    return found->second.stream;
  }

  [[nodiscard]] std::string timeout_text() const {
    return timeout_.count() % 1000 == 0 ? detail::join({timeout_.count() / 1000, " s"})
                                        : detail::join({timeout_.count(), " ms"});
  }

  /// Handles one event.
  bool serve(std::chrono::milliseconds patience) {
    last_served_ = clock::now();
    if (on_tick_ && last_served_ - last_tick_ >= tick) {
      last_tick_ = last_served_;
      on_tick_();
    }
    return links_.loop->step(patience);
  }

  void listen_until(const std::stop_token& stop) {
    std::condition_variable_any never;
    std::unique_lock lock(busy_);
    while (!never.wait_for(lock, stop, tick, [&] { return has_left_; }) && !stop.stop_requested()) {
      while (links_.loop->step(std::chrono::milliseconds(0))) {
      }
    }
  }

  void raise_faults() const {
    for (const auto& [name, peer] : links_.peers) {
      const auto& complaint = peer.stream.complaint();
      if (!complaint) continue;
      // One that is only passed on names the party that stopped first.
      if (complaint->find(" stopped: ") != std::string::npos) throw error(*complaint);
      detail::fail({name, " stopped: ", *complaint});
    }
    for (const auto& [name, peer] : links_.peers) {
      if (!peer.stream.is_lost()) continue;
      // gRPC does not tell the side that was called why a stream has ended.
      if (peer.stream.silence_at_end() < timeout_ / 2)
        detail::fail({"the connection to ", name, " was lost"});
      detail::fail({"the connection to ", name, " was lost, or ", name, " has been silent for ",
                    timeout_text()});
    }
  }

  template <class Ready>
  void await(role peer, Ready ready) {
    if (ready()) return;
    const detail::link& stream = link_to(peer);
    for (serve(tick); !ready(); serve(tick)) {
      raise_faults();
      if (stream.has_left()) detail::fail({peer.name(), " left before the run was over"});
    }
  }

  void connect() {
    const auto is_connected = [](const auto& named) { return named.second.stream.is_connected(); };
    attention waiting;
    while (!std::all_of(links_.peers.begin(), links_.peers.end(), is_connected)) {
      if (waiting.so_far() > timeout_) report_absent();
      links_.call_peers();
      serve(std::chrono::milliseconds(2));
      raise_faults();
    }
  }

  [[noreturn]] void report_absent() const {
    std::string message;
    for (const auto& [name, peer] : links_.peers) {
      if (peer.stream.is_connected()) continue;
      const std::string obstacle = peer.obstacle.empty() ? likely_cause_ : peer.obstacle;
      message += detail::join({message.empty() ? "" : "; ", "no connection with ", name, " in ",
                               timeout_text(), " (", obstacle, ")"});
    }
    throw error(message);
  }

  /// Says a last word, and waits for the others': closing at once could lose what they have not
  /// read.
  void leave(detail::frame_kind word, std::string_view reason) noexcept {
    if (std::exchange(has_left_, true)) return;
    const clock::time_point deadline =
        clock::now() + (word == detail::frame_kind::goodbye
                            ? timeout_
                            : std::min(timeout_, std::chrono::milliseconds(2000)));
    std::vector<const detail::link*> told;
    for (bool waiting = true; waiting && clock::now() < deadline;) {
      waiting = false;
      for (auto& [name, peer] : links_.peers) {
        detail::link& stream = peer.stream;
        if (!stream.is_connected() || stream.is_lost()) continue;
        stream.discard();
        if (stream.can_write() && std::find(told.begin(), told.end(), &stream) == told.end()) {
          stream.write(word, reason);
          told.push_back(&stream);
        }
        waiting = waiting || !stream.has_left() || stream.is_writing();
      }
      if (waiting) links_.loop->step(tick);
      try {
        if (waiting && on_tick_) on_tick_();
      } catch (...) {
        return;  // The user will not wait.
      }
    }
  }

  role self_;
  std::chrono::milliseconds timeout_;
  std::string likely_cause_;
  std::function<void()> on_tick_;
  detail::connector links_;
  clock::time_point last_served_;
  clock::time_point last_tick_;
  bool has_left_ = false;
  std::mutex busy_;  ///< Held by whichever thread uses the links.
  std::jthread listener_;
};

}  // namespace

grpc_transport::grpc_transport(role self, const grpc_options& options)
    : inner_(std::make_unique<connections>(self, options)) {}

}  // namespace kerntab
