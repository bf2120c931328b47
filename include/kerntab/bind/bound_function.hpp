#pragma once

#include <algorithm>
#include <initializer_list>
#include <kerntab/bind/detail/batch_forms.hpp>
#include <span>

namespace kerntab {
namespace detail {

/// A derived session will not do, since its hook and its rows would be passed over.
template <class Given, class Session>
concept session_of_type = std::same_as<std::remove_reference_t<Given>, Session>;

}  // namespace detail

/// What `functions::bind` gives: one row, with its placement and attributes. Any thread may call
/// it.
template <class Session, class Value, class Result = Value>
class bound_function {
 public:
  using key = detail::key_t<Value>;

  // Not for callers.
  bound_function(std::shared_ptr<const detail::binding<Value>> bound,
                 detail::run_batch<Session, Value, Result> run)
      : run_(run), run_on_const_(run), bound_(std::move(bound)) {
    const detail::row_text& row = *bound_->op->texts[bound_->row];
    if (std::count(row.forms, row.forms + row.arity, detail::input_form::changed) != 0)
      run_on_const_ = refuse_const;
  }

  // It has no move, which would leave one that cannot be called.
  bound_function(const bound_function&) = default;
  bound_function& operator=(const bound_function&) = default;

  /// The key that each operand must have. Where one is not the key that was given, the caller
  /// casts.
  [[nodiscard]] std::span<const key> inputs() const {
    return {bound_->inputs.get(), bound_->count};
  }
  /// The key of the row's output, where `alternatives` tells it.
  [[nodiscard]] std::optional<key> output() const { return bound_->op->facts[bound_->row].output; }
  [[nodiscard]] const row_info& info() const { return bound_->op->info(bound_->row); }

  /// Runs the row. A batch whose keys are not `inputs()` is a `dispatch_error`.
  template <detail::session_of_type<Session> Given>
  Result operator()(Given&& session, std::span<const Value> batch) const {
    return run_on_const_(session, batch.data(), batch.size(), *bound_);
  }
  template <detail::session_of_type<Session> Given>
  Result operator()(Given&& session, std::initializer_list<Value> batch) const {
    return run_on_const_(session, batch.begin(), batch.size(), *bound_);
  }
  /// A row with a `mut` input needs a batch that is not const.
  template <detail::session_of_type<Session> Given, std::convertible_to<std::span<Value>> Batch>
  Result operator()(Given&& session, Batch&& batch) const {
    const std::span<Value> items = batch;
    return run_(session, items.data(), items.size(), *bound_);
  }

 private:
  [[gnu::cold]] static Result refuse_const(Session& /*session*/, const Value* /*batch*/,
                                           std::size_t /*count*/,
                                           const detail::binding<Value>& bound) {
    detail::refuse(dispatch_fault::wrong_operand,
                   {"a const batch does not fit ", to_string(bound.op->info(bound.row)),
                    ", which changes an input"});
  }

  detail::run_batch<Session, Value, Result> run_;
  detail::run_batch<Session, Value, Result> run_on_const_;
  std::shared_ptr<const detail::binding<Value>> bound_;
};

}  // namespace kerntab
