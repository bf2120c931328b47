#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <kerntab/party/transport.hpp>
#include <map>
#include <mutex>
#include <string>

namespace kerntab {

/// Transports between the threads of one process, for trying parties without a network. It has no
/// timeout.
class local_network {
 public:
  explicit local_network(const std::vector<role>& roles) {
    for (const role one : roles) ends_.emplace_back(*this, one);
  }

  transport& operator[](role party) {
    for (endpoint& one : ends_) {
      if (one.self() == party) return one;
    }
    detail::fail({"this network has no role ", party.name()});
  }

 private:
  class endpoint final : public transport {
   public:
    endpoint(local_network& network, role party) : network_(&network), self_(party) {}

    [[nodiscard]] role self() const override { return self_; }

    [[nodiscard]] std::vector<role> peers() const override {
      std::vector<role> others;
      for (const endpoint& one : network_->ends_) {
        if (one.self_ != self_) others.push_back(one.self_);
      }
      return others;
    }

    [[nodiscard]] std::size_t send_window() const override { return std::size_t{1} << 23U; }

    void send(role to, std::span<const std::string_view> pieces) override {
      std::unique_lock lock(network_->mutex_);
      std::deque<char>& pipe = network_->pipes_[{self_.name(), to.name()}];
      network_->changed_.wait(
          lock, [&] { return pipe.size() <= 2 * send_window() || !network_->failure_.empty(); });
      for (const std::string_view one : pieces) pipe.insert(pipe.end(), one.begin(), one.end());
      network_->changed_.notify_all();
    }

    void receive(role from, std::span<char> out) override {
      std::unique_lock lock(network_->mutex_);
      std::deque<char>& pipe = network_->pipes_[{from.name(), self_.name()}];
      network_->changed_.wait(
          lock, [&] { return pipe.size() >= out.size() || !network_->failure_.empty(); });
      if (pipe.size() < out.size()) throw error(network_->failure_);
      std::copy_n(pipe.begin(), out.size(), out.begin());
      pipe.erase(pipe.begin(), pipe.begin() + std::ssize(out));
      network_->changed_.notify_all();
    }

    void abandon(std::string_view reason) noexcept override {
      const std::lock_guard lock(network_->mutex_);
      if (network_->failure_.empty())
        network_->failure_ = detail::join({self_.name(), " stopped: ", reason});
      network_->changed_.notify_all();
    }

   private:
    local_network* network_;
    role self_;
  };

  std::deque<endpoint> ends_;
  std::map<std::pair<std::string_view, std::string_view>, std::deque<char>> pipes_;
  std::string failure_;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace kerntab
