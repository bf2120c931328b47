#pragma once

#include <functional>
#include <kerntab/program/run.hpp>
#include <kerntab/tensor/detail/storage.hpp>
#include <optional>
#include <utility>

#include "program/stepper.hpp"

namespace kerntab::detail {

/// One run of a program. Its results and what it saved are dropped unless it gets as far as
/// `finish`.
class program_run {
 public:
  program_run(const untyped_session& session, program_storage& storage)
      : session_(session),
        storage_(&storage),
        kept_(storage.results.size()),
        kept_storage_(storage.stored_),
        limit_(storage.max_tensor_bytes) {}
  program_run(const program_run&) = delete;
  program_run& operator=(const program_run&) = delete;
  ~program_run() {
    storage_->results.resize(kept_);
    if (kept_storage_) storage_->stored_ = std::move(*kept_storage_);
  }

  /// The parameters after `ops` are those of a `stepper`.
  template <class Transfer, class Wanted, class Done>
  void step_through(const packed_program& ops, Transfer transfer, Wanted wanted, Done done,
                    std::function<void(const op_view&, const error&)> on_error) {
    std::size_t placed = kept_;
    const auto place_results = [&](const op_view& step, const box& value) {
      done(step, value);
      if (storage_->between_ops != nullptr) storage_->between_ops();
      for (; placed != storage_->results.size(); ++placed)
        storage_->results[placed].position = ops.position_of(step.at);
    };
    stepper steps(ops, session_, std::identity());
    steps.on_error = std::move(on_error);
    steps.run(transfer, place_results, wanted);
  }

  /// The result of a Send or of a Receive. Identity gives the value its new placement; a type that
  /// has no such row stays as it is.
  [[nodiscard]] box transfer(const op_view& step, const box& sent) const {
    if (is_one_of<Send>(step)) return HostUnit(step.placement.get<HostPlacement>(), {});
    const auto moved = session_.kernels.find(type_of<Identity>,
                                             {step.placement.type(), {sent.type()}, sent.type()});
    return moved ? moved->call_in(*session_.session, *session_.type, Identity{},
                                  step.placement.view(), {&sent.view(), 1})
                 : sent;
  }

  void finish() {
    kept_ = storage_->results.size();
    kept_storage_.reset();
  }

 private:
  untyped_session session_;
  program_storage* storage_;
  std::size_t kept_;
  std::optional<program_storage::by_role_and_key> kept_storage_;
  tensor_limit_scope limit_;
};

}  // namespace kerntab::detail
