#pragma once

#include <cstddef>
#include <functional>
#include <kerntab/dynamic/jump_table.hpp>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/program/detail/packed_program.hpp>
#include <kerntab/program/detail/tuples.hpp>
#include <kerntab/session/symbolic_value.hpp>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <vector>
#include "program/faults.hpp"

namespace kerntab::detail {

inline constexpr auto every_op = [](const op_view& /*step*/) { return true; };

/// Takes a program through a jump table, which is what running and lowering both are. Each op is
/// resolved once, before any is called, and each value is freed after its last use.
class stepper {
 public:
  /// `in_session(type)` is the type that a row type's values have in the session.
  template <class TypeMap>
  stepper(const packed_program& ops, const untyped_session& session, TypeMap in_session)
      : ops_(&ops),
        session_(session),
        kernels_(ops.size()),
        uses_(ops.size()),
        values_(ops.size()) {
    call_types types;
    for (op_number op = 0; op != ops.size(); ++op) {
      const op_view step = ops[op];
      for (const op_number input : reads_of(step)) ++uses_[input];
      const auto* const taken = step.op.get_if<TuplePart>();
      if (taken == nullptr && !has_row(step)) continue;
      types.placement = step.placement.type();
      types.inputs.clear();
      for (const op_number input : step.inputs) {
        const op_view from = ops[input];
        types.inputs.push_back(is_one_of<NoOperand>(from) ? type_id()
                                                          : in_session(from.kind.output));
      }
      types.output = in_session(step.kind.output);
      at_op(ops, step, [&] {
        if (taken != nullptr) {
          const part_record& part = tuples_.checked_part(*taken, types.inputs, *types.output);
          ++part_uses_[step.inputs[0]][&part];
        } else {
          const boxed_kernel found = session.kernels.resolve(step.op.type(), types);
          const auto [kept, is_new] = distinct_kernels_.try_emplace(&found.row(), found);
          kernels_[op] = &kept->second;
          if (is_new) tuples_.learn(found.row().output, found.row().parts);
        }
      });
    }
  }

  /// `transfer(op, value)` gives the result of a Send or a Receive, from the value that travels.
  /// Any other op is called only if `wanted(op)` holds, and otherwise has an empty result.
  /// `done(op, result)` follows each op.
  template <class Transfer, class Done, class Wanted>
  void run(Transfer transfer, Done done, Wanted wanted) {
    for (op_number op = 0; op != ops_->size(); ++op) {
      const op_view step = (*ops_)[op];
      const std::span<const op_number> reads = reads_of(step);
      at_op(*ops_, step, [&] {
        if (const boxed_kernel* const kernel = kernels_[op]; kernel != nullptr && wanted(step)) {
          if (step.kind.input_fraction) check_fraction(step.kind, value_of(step.inputs[0]));
          call_or_report(step, *kernel);
        } else if (is_one_of<TuplePart>(step) && wanted(step)) {
          value_of(op) = take_part(step);
        } else if (is_one_of<Send, Receive>(step)) {
          // A party's program has no input for another role's Send, so the value is then empty.
          value_of(op) = transfer(step, value_of(reads.empty() ? op : reads[0]));
        }
        done(step, value_of(op));
      });
      for (const op_number input : reads) {
        if (--uses_[input] == 0) values_[input].reset();
      }
      if (uses_[op] == 0) values_[op].reset();
    }
  }

  /// Is given the error of an op's kernel, and unless it throws, the op has no result.
  std::function<void(const op_view&, const error&)> on_error;

 private:
  /// A Receive reads what its Send reads.
  [[nodiscard]] std::span<const op_number> reads_of(const op_view& step) const {
    return is_one_of<Receive>(step) ? (*ops_)[step.inputs[0]].inputs : step.inputs;
  }

  box& value_of(op_number op) {
    if (!values_[op]) values_[op] = std::make_unique<box>();
    return *values_[op];
  }

  void call_or_report(const op_view& step, const boxed_kernel& kernel) {
    try {
      value_of(step.at) = call(kernel, step);
      check_dtype(step.kind, value_of(step.at));
    } catch (const error& failure) {
      if (!on_error) throw;
      on_error(step, failure);
    }
  }

  box call(const boxed_kernel& kernel, const op_view& step) {
    operands_.clear();
    for (const op_number input : step.inputs) {
      // A kernel may take over a value that nothing else will read, which a move-only one needs.
      operands_.push_back(uses_[input] == 1 ? box_ref(std::move(value_of(input)))
                                            : box_ref(value_of(input)));
    }
    const auto* const output = step.op.get_if<Output>();
    if (output != nullptr && !output->tag)
      return call_with(kernel, Output{ops_->name_of(step.at)}, step);
    if (const boxed_row& row = kernel.row(); !row.is_plain || row.gives != output_form::value)
      return call_on_copies(kernel, step);
    return call_with(kernel, step.op.view(), step);
  }

  box call_with(const boxed_kernel& kernel, const box_ref& op, const op_view& step) const {
    return kernel.call_in(*session_.session, *session_.type, op, step.placement.view(), operands_);
  }

  /// A program's values never change, so a kernel changes a copy unless nothing else reads it.
  box call_on_copies(const boxed_kernel& kernel, const op_view& step) {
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
  box take_part(const op_view& step) {
    const op_number whole = step.inputs[0];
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

  static void check_fraction(const op_kind& kind, const box& input) {
    const auto actual = dtype_among<HostFixed64Tensor, HostFixed128Tensor, Mirrored3Fixed64Tensor,
                                    Mirrored3Fixed128Tensor, Fixed64Tensor, Fixed128Tensor>(input);
    if (actual && actual->bits.fractional != kind.input_fraction) {
      fail({"fractional_precision is ", kind.input_fraction.value_or(0),
            ", but that of the input is ", actual->bits.fractional});
    }
  }

  static void check_dtype(const op_kind& kind, const box& result) {
    if (!kind.output_dtype) return;
    const dtype actual = dtype_among<Tensor>(result).value_or(*kind.output_dtype);
    if (actual != *kind.output_dtype) {
      fail({"the result is a Tensor<", to_string(actual), ">, but the signature says Tensor<",
            to_string(*kind.output_dtype), ">"});
    }
  }

  const packed_program* ops_;
  untyped_session session_;
  std::map<const boxed_row*, boxed_kernel> distinct_kernels_;
  std::vector<const boxed_kernel*> kernels_;
  std::vector<std::uint32_t> uses_;
  std::vector<std::unique_ptr<box>> values_;  ///< Few are live at once, and a box is large.
  std::vector<box_ref> operands_;
  tuple_index tuples_;
  std::map<op_number, std::map<const part_record*, std::size_t>> part_uses_;  ///< By op.
  std::list<box> referred_to_;  ///< Changed inputs that a tuple of references may point into.
};

}  // namespace kerntab::detail
