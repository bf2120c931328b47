#pragma once

#include <kerntab/values/role.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace kerntab {

/// One party's connections: an ordered, reliable stream of bytes to and from each other role. It
/// serves one run at a time, on one thread. A failure is a `kerntab::error` that names the role at
/// fault.
class transport {
 public:
  transport() = default;
  transport(const transport&) = delete;
  transport& operator=(const transport&) = delete;
  virtual ~transport() = default;

  [[nodiscard]] virtual role self() const = 0;
  [[nodiscard]] virtual std::vector<role> peers() const = 0;

  /// Sends the pieces one after another. Once `send_window` bytes are unread, it may wait until
  /// the reader takes some.
  virtual void send(role to, std::span<const std::string_view> pieces) = 0;

  /// A party sends this much of a round to each peer before it reads anything.
  [[nodiscard]] virtual std::size_t send_window() const { return 2048; }

  /// Fills all of `out`.
  virtual void receive(role from, std::span<char> out) = 0;

  /// Called between ops, so that a busy party can show that it lives, and hear of a failure.
  virtual void keep_alive() {}

  /// The run has failed here. The other parties' calls should then fail with `reason`.
  virtual void abandon(std::string_view reason) noexcept = 0;
};

}  // namespace kerntab
