#pragma once

// A value that is bound later. Ops on it make a plan, which can be run for one binding after
// another.

#include <functional>
#include <kerntab/kerntab.hpp>
#include <memory>
#include <optional>
#include <string>

namespace syft {

using namespace kerntab;

template <class T>
struct Planned {
  std::function<T()> run;
};

template <class T>
class Placeholder {
 public:
  explicit Placeholder(std::string name) : name_(std::move(name)) {}

  void bind(T x) const { slot_->emplace(std::move(x)); }

  /// What ops take.
  [[nodiscard]] Planned<T> planned() const {
    return {[self = *this] {
      const std::optional<T>& bound = *self.slot_;
      if (!bound) throw error("the placeholder " + self.name_ + " is not bound");
      return *bound;
    }};
  }

 private:
  std::string name_;
  std::shared_ptr<std::optional<T>> slot_ = std::make_shared<std::optional<T>>();
};

template <class T>
T settled(const Planned<T>& x) {
  return x.run();
}
auto settled(const auto& attribute) { return attribute; }

using PlannedTensor = Planned<HostFloat64Tensor>;

/// The session must outlive the plan.
template <class Op>
PlannedTensor defer(auto& session, const HostPlacement& host, const auto&... arguments) {
  return {
      [&session, host, ... kept = arguments] { return op<Op>{}(session, host, settled(kept)...); }};
}

// clang-format off
KERNTAB_KERNELS(PlannedSliceRows, Slice, (HostPlacement, (PlannedTensor) -> PlannedTensor, runtime, defer<Slice>));
KERNTAB_KERNELS(PlannedAddRows, Add, (HostPlacement, (PlannedTensor, PlannedTensor) -> PlannedTensor, runtime, defer<Add>));
// clang-format on

struct PlaceholderKernels : registry<builtin, PlannedSliceRows, PlannedAddRows> {};

}  // namespace syft
