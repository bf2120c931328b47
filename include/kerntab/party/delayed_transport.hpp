#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <kerntab/party/transport.hpp>
#include <map>
#include <optional>
#include <thread>
#include <vector>

namespace kerntab {

/// Of each direction between two roles.
struct link_quality {
  std::chrono::nanoseconds delay{0};  ///< One way.
  std::optional<double> bytes_per_second{};
};

/// Makes another transport as slow as a real network, for tests and benchmarks. The sender notes
/// when each piece is due and the receiver holds it until then, so all parties must use one, on
/// one machine.
class delayed_transport final : public transport {
 public:
  /// `inner` must outlive this.
  delayed_transport(transport& inner, const link_quality& quality)
      : inner_(&inner), quality_(quality) {
    if (quality.delay.count() < 0 || quality.delay > std::chrono::hours(1) ||
        !(quality.bytes_per_second.value_or(1) >= 1))
      detail::fail({"a delay is 0 to 1 hour, and a rate at least 1 byte a second"});
  }

  [[nodiscard]] role self() const override { return inner_->self(); }
  [[nodiscard]] std::vector<role> peers() const override { return inner_->peers(); }
  [[nodiscard]] std::size_t send_window() const override { return inner_->send_window() / 4 * 3; }
  void keep_alive() override { inner_->keep_alive(); }
  void abandon(std::string_view reason) noexcept override { inner_->abandon(reason); }

  void send(role to, std::span<const std::string_view> pieces) override {
    label ahead{};
    for (const std::string_view one : pieces) ahead.size += one.size();
    clock::time_point& idle = idle_from_[to.name()];
    idle = std::max(idle, clock::now());
    if (quality_.bytes_per_second) {
      idle += std::chrono::ceil<clock::duration>(std::chrono::duration<double>(
          static_cast<double>(ahead.size) / *quality_.bytes_per_second));
    }
    ahead.due = idle + quality_.delay;
    std::vector<std::string_view> all = {{reinterpret_cast<const char*>(&ahead), sizeof ahead}};
    all.insert(all.end(), pieces.begin(), pieces.end());
    inner_->send(to, all);
  }

  void receive(role from, std::span<char> out) override {
    std::uint64_t& left = left_[from.name()];
    while (!out.empty()) {
      if (left == 0) left = next_piece(from);
      const std::size_t size = std::min<std::size_t>(left, out.size());
      inner_->receive(from, out.first(size));
      out = out.subspan(size);
      left -= size;
    }
  }

 private:
  using clock = std::chrono::steady_clock;

  struct label {
    clock::time_point due;
    std::uint64_t size;
  };

  /// Waits until it is due, and gives its size.
  std::uint64_t next_piece(role from) {
    label ahead{};
    inner_->receive(from, {reinterpret_cast<char*>(&ahead), sizeof ahead});
    if (ahead.size >> 48U != 0)
      detail::fail({from.name(), " does not delay its messages, as this party does"});
    while (clock::now() < ahead.due) {
      inner_->keep_alive();
      std::this_thread::sleep_until(
          std::min(ahead.due, clock::now() + std::chrono::milliseconds(20)));
    }
    return ahead.size;
  }

  transport* inner_;
  link_quality quality_;
  std::map<std::string_view, clock::time_point> idle_from_;
  std::map<std::string_view, std::uint64_t> left_;
};

}  // namespace kerntab
