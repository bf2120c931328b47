#pragma once

#include <cstdint>
#include <kerntab/session/session.hpp>
#include <optional>
#include <type_traits>

namespace kerntab {

/// What a session that has rows for secrets is constructed with.
struct session_options {
  /// For tests only: derives every key from this number, so shares repeat and protect nothing.
  std::optional<std::uint64_t> insecure_test_seed{};
  /// Leaves out the tests in secret. A secret that outgrows its type then gives a wrong result.
  bool unchecked = false;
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

  /// Not for callers. Parties must allow for the longest sums in a program that states no shapes.
  /// While this is set, one process does so too, and so refuses what they would.
  bool kerntab_hides_shapes = false;

 private:
  session_options options_;
  std::uint64_t nonces_ = 0;
};

/// The defaults, for a session that has no rows for secrets.
constexpr session_options options_of(const auto& session) {
  if constexpr (requires { static_cast<const secret_state&>(session); }) {
    return static_cast<const secret_state&>(session).options();
  } else {
    return {};
  }
}

/// Whether an op must take a sum to be as long as parties would, who know no shapes.
constexpr bool hides_shapes(const auto& session) {
  if constexpr (requires { static_cast<const secret_state&>(session); }) {
    return static_cast<const secret_state&>(session).kerntab_hides_shapes;
  } else {
    return false;
  }
}

/// A session whose values are real, so that every party's share is in this process.
template <class Session>
concept has_all_data = std::is_same_v<typename Session::template value<int>, int>;

}  // namespace kerntab
