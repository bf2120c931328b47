#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <kerntab/kernels/secret_state.hpp>
#include <kerntab/values/role.hpp>
#include <map>
#include <string>

namespace kerntab {

/// How far a large value has come.
struct transfer_progress {
  role peer;
  bool sending;
  std::size_t done;  ///< In bytes, as is `total`.
  std::size_t total;
};

/// How many rounds of a run are over.
struct round_progress {
  std::size_t done;
  std::size_t total;
  std::chrono::nanoseconds waited;  ///< For the others' values, so far in this run.
};

/// What a party checks before a run, and whom it tells of its progress.
struct party_options {
  /// Parties whose ids differ refuse each other, so one that is left from another run cannot join.
  std::string run_id{};
  /// Called every few megabytes of a large value.
  std::function<void(const transfer_progress&)> on_progress{};
  /// Called as rounds go by, and at the end of a run with `done == total`.
  std::function<void(const round_progress&)> on_round{};
  /// For the session that traces a computation which is given as a function.
  session_options tracing{};
};

/// The values that went to one role. Greetings, and what the transport adds, are not counted.
struct traffic {
  std::size_t messages = 0;
  std::size_t bytes = 0;
  friend bool operator==(const traffic&, const traffic&) = default;
};

/// By the name of the receiver.
using traffic_report = std::map<std::string, traffic, std::less<>>;

}  // namespace kerntab
