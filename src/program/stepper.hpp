#pragma once

#include <cstddef>
#include <functional>
#include <kerntab/dynamic/jump_table.hpp>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/program/detail/tuples.hpp>
#include <kerntab/program/program.hpp>
#include <kerntab/session/symbolic_value.hpp>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>
#include "program/graph.hpp"

namespace kerntab::detail {

inline constexpr auto every_op = [](const operation& /*step*/) { return true; };

/// Takes a program through a jump table, which is what running and lowering both are. Each op is
/// resolved once, before any is called, and each value is freed after its last use.
class stepper {
 public:
  /// `in_session(type)` is the type that a row type's values have in the session.
  template <class TypeMap>
  stepper(const program& source, const untyped_session& session, TypeMap in_session)
      : source_(&source),
        session_(session),
        graph_(source),
        order_(graph_.order()),
        kernels_(source.ops.size()),
        uses_(source.ops.size()),
        values_(source.ops.size()) {
    call_types types;
    for (const std::size_t op : order_) {
      const operation& step = source.ops[op];
      for (const std::size_t input : step.inputs) ++uses_[input];
      const bool is_part = step.op.type() == type_of<TuplePart>;
      if (!is_part && !has_row(step)) continue;
      types.placement = step.placement.type();
      types.inputs.clear();
      for (const std::size_t input : step.inputs) {
        const operation& from = source.ops[input];
        types.inputs.push_back(from.op.type() == type_of<NoOperand> ? type_id()
                                                                    : in_session(from.output));
      }
      types.output = in_session(step.output);
      at_op(source, step, [&] {
        if (is_part) {
          const part_record& part = tuples_.checked_part(step, types.inputs, *types.output);
          ++part_uses_[step.inputs[0]][&part];
        } else {
          const boxed_kernel found = session.kernels.resolve(step.op.type(), types);
          kernels_[op] = &distinct_kernels_.try_emplace(&found.row(), found).first->second;
          tuples_.learn(found.row().output, found.row().parts);
        }
      });
    }
  }

  /// `transfer(send, receive, value)` gives a Send's result and its Receive's, as a pair.
  /// `done(op, result)` follows each op. Only ops for which `wanted(op)` holds are called; the
  /// others have empty results. A Receive that got no result may be given one by `done`. An `order`
  /// replaces that of the program.
  template <class Transfer, class Done, class Wanted>
  void run(Transfer transfer, Done done, Wanted wanted, std::span<const std::size_t> order = {}) {
    std::vector<std::size_t> receiver_of(values_.size());
    for (std::size_t op = 0; op != values_.size(); ++op) {
      if (graph_.sender_of(op) != no_op) receiver_of[graph_.sender_of(op)] = op;
    }
    for (const std::size_t op : order.empty() ? order_ : order) {
      const operation& step = source_->ops[op];
      at_op(*source_, step, [&] {
        if (const boxed_kernel* const kernel = kernels_[op]; kernel != nullptr && wanted(step)) {
          if (step.input_fraction) check_fraction(step, value_of(step.inputs[0]));
          call_or_report(op, *kernel);
        } else if (step.op.type() == type_of<TuplePart> && wanted(step)) {
          value_of(op) = take_part(step);
        } else if (step.op.type() == type_of<Send>) {
          std::tie(value_of(op), value_of(receiver_of[op])) =
              transfer(step, source_->ops[receiver_of[op]], value_of(step.inputs[0]));
        }
        done(step, value_of(op));
      });
      for (const std::size_t input : step.inputs) {
        if (--uses_[input] == 0) values_[input].reset();
      }
      if (uses_[op] == 0) values_[op].reset();
    }
  }

  /// Is given the error of an op's kernel, and unless it throws, the op has no result.
  std::function<void(const operation&, const error&)> on_error;

 private:
  box& value_of(std::size_t op) {
    if (!values_[op]) values_[op] = std::make_unique<box>();
    return *values_[op];
  }

  void call_or_report(std::size_t op, const boxed_kernel& kernel) {
    const operation& step = source_->ops[op];
    try {
      value_of(op) = call(kernel, step);
      check_dtype(step, value_of(op));
    } catch (const error& failure) {
      if (!on_error) throw;
      on_error(step, failure);
    }
  }

  box call(const boxed_kernel& kernel, const operation& step) {
    operands_.clear();
    for (const std::size_t input : step.inputs) {
      // A kernel may take over a value that nothing else will read, which a move-only one needs.
      operands_.push_back(uses_[input] == 1 ? box_ref(std::move(value_of(input)))
                                            : box_ref(value_of(input)));
    }
    const auto* const output = step.op.get_if<Output>();
    if (output != nullptr && !output->tag) return call_with(kernel, Output{step.name}, step);
    if (const boxed_row& row = kernel.row(); !row.is_plain || row.gives != output_form::value)
      return call_on_copies(kernel, step);
    return call_with(kernel, step.op.view(), step);
  }

  box call_with(const boxed_kernel& kernel, const box_ref& op, const operation& step) const {
    return kernel.call_in(*session_.session, *session_.type, op, step.placement.view(), operands_);
  }

  /// A program's values never change, so a kernel changes a copy unless nothing else reads it.
  box call_on_copies(const boxed_kernel& kernel, const operation& step) {
    const boxed_row& row = kernel.row();
    std::list<box> changed;
    for (std::size_t i = 0; i != row.forms.size(); ++i) {
      if (row.forms[i] != input_form::changed) continue;
      box& value = value_of(step.inputs[i]);
      operands_[i] =
          changed.emplace_back(uses_[step.inputs[i]] == 1 ? std::move(value) : box(value));
    }
    box result = call_with(kernel, step.op.view(), step);
    if (!row.parts.empty()) referred_to_.splice(referred_to_.end(), changed);
    if (!result.is_reference()) return result;
    for (box& one : changed) {
      if (one.view().data() == result.view().data() && one.type() == result.type())
        return std::move(one);
    }
    return {std::as_const(result)};
  }

  /// A part is moved out when all that still reads its tuple takes other parts.
  box take_part(const operation& step) {
    const std::size_t whole = step.inputs[0];
    const part_record& part = tuples_.part(value_of(whole).type(), step.op.get<TuplePart>().index);
    std::size_t part_readers = 0;
    for (const auto& [which, count] : part_uses_[whole]) part_readers += count;
    const bool is_last = --part_uses_[whole][&part] == 0 && part_readers == uses_[whole];
    return part.take(value_of(whole), is_last);
  }

  /// The element type of a value that is one of `T...`, in a session of either kind.
  template <class... T>
  static std::optional<dtype> dtype_among(const box& value) {
    std::optional<dtype> found;
    const auto look = [&](const auto* held) {
      if (held != nullptr) found = dtype_of(*held);
    };
    (..., (look(value.get_if<T>()), look(value.get_if<symbolic<T>>())));
    return found;
  }

  static void check_fraction(const operation& step, const box& input) {
    const auto actual = dtype_among<HostFixed64Tensor, HostFixed128Tensor, Mirrored3Fixed64Tensor,
                                    Mirrored3Fixed128Tensor, Fixed64Tensor, Fixed128Tensor>(input);
    if (actual && actual->bits.fractional != step.input_fraction) {
      fail({"fractional_precision is ", step.input_fraction.value_or(0),
            ", but that of the input is ", actual->bits.fractional});
    }
  }

  static void check_dtype(const operation& step, const box& result) {
    if (!step.output_dtype) return;
    const dtype actual = dtype_among<Tensor>(result).value_or(*step.output_dtype);
    if (actual != *step.output_dtype) {
      fail({"the result is a Tensor<", to_string(actual), ">, but the signature says Tensor<",
            to_string(*step.output_dtype), ">"});
    }
  }

  const program* source_;
  untyped_session session_;
  graph graph_;
  std::vector<std::size_t> order_;
  std::map<const boxed_row*, boxed_kernel> distinct_kernels_;
  std::vector<const boxed_kernel*> kernels_;
  std::vector<std::size_t> uses_;
  std::vector<std::unique_ptr<box>> values_;  ///< Few are live at once, and a box is large.
  std::vector<box_ref> operands_;
  tuple_index tuples_;
  std::map<std::size_t, std::map<const part_record*, std::size_t>> part_uses_;  ///< By op.
  std::list<box> referred_to_;  ///< Changed inputs that a tuple of references may point into.
};

}  // namespace kerntab::detail
