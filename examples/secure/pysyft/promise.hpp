#pragma once

// A tensor that is still to come. An op on promises runs once, when the last of them is kept.

#include <array>
#include <exception>
#include <functional>
#include <kerntab/kerntab.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace syft {

using namespace kerntab;

class Promise {
 public:
  void keep(const HostFloat64Tensor& x) const {
    settle([&] { return x; });
  }

  /// Keeps it with what `make` gives. An error from that is raised by `get`, here and downstream.
  void settle(const std::function<HostFloat64Tensor()>& make) const {
    if (is_settled()) throw error("this promise has been kept already");
    try {
      state_->tensor = make();
    } catch (const error&) {
      state_->failure = std::current_exception();
    }
    for (const auto& waiter : std::exchange(state_->waiters, {})) waiter(*this);
  }

  void then(std::function<void(const Promise&)> waiter) const {
    if (is_settled()) return waiter(*this);
    state_->waiters.push_back(std::move(waiter));
  }

  [[nodiscard]] bool is_settled() const { return state_->tensor || state_->failure; }

  [[nodiscard]] HostFloat64Tensor get() const {
    if (state_->failure) std::rethrow_exception(state_->failure);
    const std::optional<HostFloat64Tensor>& tensor = state_->tensor;
    if (!tensor) throw error("this promise has not been kept yet");
    return *tensor;
  }

 private:
  struct state {
    std::optional<HostFloat64Tensor> tensor;
    std::exception_ptr failure;
    std::vector<std::function<void(const Promise&)>> waiters;
  };
  std::shared_ptr<state> state_ = std::make_shared<state>();
};

// The session must outlive the promises. No waiter holds a promise that is still open, other than
// its result, so one that is never kept leaks nothing.

Promise slice_later(auto& session, const HostPlacement& host, const SliceInfo& ranges,
                    const Promise& x) {
  const Promise out;
  x.then([&session, host, out, later = ranges](const Promise& kept) {
    out.settle([&] { return slice(session, host, later, kept.get()); });
  });
  return out;
}

template <class Op>
Promise combine_later(auto& session, const HostPlacement& host, const Promise& x,
                      const Promise& y) {
  const Promise out;
  const auto kept = std::make_shared<std::array<std::optional<Promise>, 2>>();
  for (const std::size_t side : {0U, 1U}) {
    (side == 0 ? x : y).then([=, &session](const Promise& arrived) {
      (*kept)[side] = arrived;
      const auto& [left, right] = *kept;
      if (left && right)
        out.settle(
            [&, a = *left, b = *right] { return op<Op>{}(session, host, a.get(), b.get()); });
    });
  }
  return out;
}

// clang-format off
KERNTAB_KERNELS(PromiseSliceRows, Slice, (HostPlacement, (Promise) -> Promise, runtime, slice_later));
KERNTAB_KERNELS(PromiseAddRows, Add, (HostPlacement, (Promise, Promise) -> Promise, runtime, combine_later<Add>));
KERNTAB_KERNELS(PromiseMulRows, Mul, (HostPlacement, (Promise, Promise) -> Promise, runtime, combine_later<Mul>));
// clang-format on

struct PromiseKernels : registry<builtin, PromiseSliceRows, PromiseAddRows, PromiseMulRows> {};

}  // namespace syft
