#pragma once

#include <cstdint>
#include <kerntab/session/session.hpp>
#include <optional>

namespace kerntab {

/// What a session that has rows for secrets is constructed with.
struct session_options {
  /// When false, a row on a logical type raises an error instead of revealing its operand.
  bool allow_implicit_reveal = true;

  /// For tests only: derives every key from this number, so shares repeat and protect nothing.
  std::optional<std::uint64_t> insecure_test_seed{};
};

/// The `session_state` of the ops that make keys or reveal secrets.
class secret_state {
 public:
  constexpr secret_state() = default;
  constexpr explicit secret_state(const session_options& options) : options_(options) {}

  [[nodiscard]] constexpr const session_options& options() const { return options_; }

  /// A number that this session has not given out before. It counts, so that separate parties
  /// who lower the same program get the same graph.
  constexpr std::uint64_t next_nonce() { return nonces_++; }

 private:
  session_options options_;
  std::uint64_t nonces_ = 0;
};

}  // namespace kerntab
