#pragma once

#include <grpcpp/completion_queue.h>

#include <chrono>
#include <functional>
#include <memory>

namespace kerntab::detail {

using net_clock = std::chrono::steady_clock;

/// Runs gRPC's completions on the caller's thread, so nothing in the transport needs a lock.
class event_loop {
 public:
  using handler = std::function<void(bool ok)>;

  explicit event_loop(std::unique_ptr<grpc::ServerCompletionQueue> completions)
      : queue_(std::move(completions)) {}
  event_loop(const event_loop&) = delete;
  event_loop& operator=(const event_loop&) = delete;

  /// Every call must have been cancelled, and the server shut down.
  ~event_loop() {
    queue_->Shutdown();
    void* next = nullptr;
    for (bool ok = false; queue_->Next(&next, &ok);) delete static_cast<handler*>(next);
  }

  [[nodiscard]] grpc::ServerCompletionQueue* queue() const { return queue_.get(); }

  /// For exactly one operation. `then` must hold whatever that operation uses.
  static void* tag(handler then) { return new handler(std::move(then)); }

  /// Handles one completion. False when none came in time.
  bool step(std::chrono::milliseconds patience) {
    void* next = nullptr;
    bool ok = false;
    const gpr_timespec deadline = gpr_time_add(
        gpr_now(GPR_CLOCK_MONOTONIC), gpr_time_from_millis(patience.count(), GPR_TIMESPAN));
    if (queue_->AsyncNext(&next, &ok, deadline) != grpc::CompletionQueue::GOT_EVENT) return false;
    const std::unique_ptr<handler> then(static_cast<handler*>(next));
    (*then)(ok);
    return true;
  }

 private:
  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
};

}  // namespace kerntab::detail
