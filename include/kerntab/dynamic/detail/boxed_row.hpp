#pragma once

/// The one mechanism behind jump tables, the open registry, plugins and Python: a row as data, with
/// a function that unboxes operands and calls the kernel.

#include <cstddef>
#include <cstdint>
#include <kerntab/dynamic/detail/call_key.hpp>
#include <kerntab/dynamic/detail/session_record.hpp>
#include <kerntab/dynamic/detail/tuple_parts.hpp>
#include <kerntab/support/detail/made_once.hpp>
#include <kerntab/table/detail/rank.hpp>
#include <kerntab/table/row_info.hpp>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

namespace kerntab::detail {

struct boxed_row;
struct op_record;

/// Constructs the result at `out`. The caller has checked every type. `context` is the session or,
/// for a kernel that has state, a `stateful_context`.
using thunk = void (*)(void* context, const void* op, const void* placement, const box_ref* inputs,
                       void* out, const boxed_row& row);

/// Calls the kernel of a row that only reads its inputs, and gives its result as it is.
template <class Output, class... Inputs>
using direct_call = Output (*)(session_base* session, const void* op, const void* placement,
                               Inputs... inputs);
/// Holds a `direct_call` of any signature.
using any_call = void (*)();

/// Gives a variadic row's direct call for 1 to `most_spread_items` items.
using spread_calls = any_call (*)(std::size_t count);
inline constexpr std::size_t most_spread_items = 4;

template <class T>
using address_for = std::conditional_t<true, const void*, T>;  // nvcc needs it to depend on T.

struct stateful_context {
  session_base* session;
  void* state;
};

/// A row's names, made when they are first asked for, which in most runs is never.
class lazy_names {
 public:
  lazy_names(std::string_view op, const row_text& text, source_line origin)
      : op_(op), text_(&text), origin_(origin) {}
  lazy_names(const lazy_names&) = delete;
  lazy_names& operator=(const lazy_names&) = delete;
  ~lazy_names() { made_.reset(); }

  [[nodiscard]] const row_info& info() const { return made_.get(op_, *text_, origin_).info(); }

 private:
  std::string_view op_;
  const row_text* text_;
  source_line origin_;
  mutable made_once<row_names> made_;
};

inline constexpr const char* borrows_from_items =
    " may give something that points into its items, which would be copies; if it does not, set "
    "kerntab::may_borrow to false for the types that it gives and changes";

/// What a lookup found: nothing, the row of the call, or one of several that take it equally well.
struct row_match {
  const boxed_row* row = nullptr;
  bool ambiguous = false;

  explicit operator bool() const { return row != nullptr; }
  [[nodiscard]] bool is_one_row() const { return row != nullptr && !ambiguous; }
  [[nodiscard]] bool is(const boxed_row& one) const { return row == &one && !ambiguous; }
};

struct boxed_row {
  thunk call = nullptr;
  any_call direct = nullptr;
  spread_calls spread = nullptr;
  std::uint64_t key = 0;
  std::uint64_t key_with_session = 0;
  std::size_t operand_count = 0;  ///< Of the call, which for a variadic row is made on a copy.
  std::uint64_t output_key = 0;
  bool gives_small_value = false;  ///< One that fits inside a box.
  type_id op;  ///< `void` for a function, which takes neither a session nor an op.
  type_id placement;
  std::span<const type_id> inputs;  ///< `T` for `mut<T>` and `opt<T>`.
  std::span<const input_form> forms;
  type_id output;    ///< `T` for a reference to one.
  type_id result;    ///< What `call` constructs: the output, or a reference to it.
  type_id repeated;  ///< `T` when the last input is `vec<T>`, whose items can be passed one by one.
  const session_record* session = nullptr;
  const lazy_names* names = nullptr;
  const op_record* op_struct = nullptr;  ///< Null for a function.
  const row_text* table_row = nullptr;   ///< The same for one row of a table, whatever the session.
  std::span<const part_record> parts{};  ///< Of an output that is a tuple.
  output_form gives = output_form::value;
  bool is_plain = true;      ///< It has no `mut`, `opt` or `vec` input.
  bool may_borrow = false;   ///< See `row_may_borrow`. It is not worked out for a direct call.
  bool is_available = true;  ///< False when this machine lacks the placement.
  std::uint64_t taken = 0;   ///< Bit i is set when the kernel takes input i over.

  [[nodiscard]] const row_info& info() const { return names->info(); }

  /// Makes the result at `out`, from any number of operands that the row takes.
  void call_into(void* out, void* context, const void* op_data, const void* where,
                 std::span<const box_ref> given) const {
    if (given.size() == operand_count)
      return call(context, op_data, where, given.data(), out, *this);
    boxed_row counted = *this;
    counted.operand_count = given.size();
    call(context, op_data, where, given.data(), out, counted);
  }

  [[gnu::noinline]] box call_boxed(void* context, const void* op_data, const void* where,
                                   std::span<const box_ref> given) const {
    box made(result, [&](void* out) { call_into(out, context, op_data, where, given); });
    // A box is a value where it can be, as `auto` is. It may well outlive the operands.
    if (gives == output_form::const_reference && output.record().copy != nullptr)
      made = box(std::as_const(made));
    return made;
  }

  /// The same, sooner, for operands that have the row's very key.
  [[gnu::always_inline]] box call_exactly(session_base* caller, const void* op_data,
                                          const void* where, std::span<const box_ref> given) const {
    if (!gives_small_value) [[unlikely]]
      return call_boxed(caller, op_data, where, given);
    return {small_value{output, output_key},
            [&](void* out) { call(caller, op_data, where, given.data(), out, *this); }};
  }

  /// Why these operands, which have the right types, cannot be handed to the kernel; or nothing.
  [[nodiscard]] std::string denial(std::span<const box_ref> given) const {
    const bool spreads =
        repeated != type_id() && (given.size() != inputs.size() || given.back().type() == repeated);
    for (std::size_t i = 0; i != given.size(); ++i) {
      const box_ref& one = given[i];
      const bool is_item = spreads && i + 1 >= inputs.size();
      if (is_item && may_borrow)
        return join({to_string(info()), borrows_from_items, ", or else pass one vector"});
      if ((is_item || has_bit(taken, i)) && !(may_borrow ? one.is_temporary() : one.is_takeable()))
        return needs_temporary(one.type().name(), one.is_takeable());
      if (!is_item && forms[i] == input_form::changed && !one.is_changeable()) {
        return join({"this row changes its ", one.type().name(),
                     ", so pass a variable or a box that is neither const nor a temporary"});
      }
    }
    return {};
  }

  template <type_or_value Operand>
  [[nodiscard]] ranking rank_for(type_id given_placement, std::span<const Operand> given) const {
    if (given_placement != placement || !is_available) return {};
    return rank(forms, given.size(), [&](std::size_t input, std::size_t argument) {
      const type_id type = type_in(given[argument]);
      const type_mark& operand = forms[input] == input_form::variadic ? *inputs[input].record().item
                                                                      : inputs[input].record().mark;
      if (type.key() == operand.key()) return relation::same;
      if (type == type_id() || type == type_of<std::nullopt_t>) return relation::optional;
      const type_mark* const item = type.record().item;
      return item != nullptr && item->key() == operand.key() ? type.record().to_item
                                                             : relation::unrelated;
    });
  }

  /// Two rows have the same one only if they have the same op, placement and signature.
  [[nodiscard]] std::uint64_t identity() const {
    std::uint64_t sum = op_with_output(key, output, gives);
    for (const input_form form : forms) sum = scramble(sum + static_cast<unsigned>(form));
    return sum;
  }
};

/// Chooses among the rows that may take a call, as a typed call would. Where an output is wanted, a
/// row that gives it in the very form comes before the others.
template <type_or_value Operand>
class row_choice {
 public:
  row_choice(type_id placement, std::span<const Operand> inputs, const type_id* wanted,
             output_form form = output_form::value)
      : placement_(placement), inputs_(inputs), wanted_(wanted), form_(form) {}

  /// False when the row does not take the call.
  bool offer(const boxed_row& row) {
    if (wanted_ != nullptr && row.output != *wanted_) return false;
    const ranking its = row.rank_for(placement_, inputs_);
    (wanted_ == nullptr || row.gives == form_ ? first_ : others_).offer(&row, its);
    return its.takes;
  }

  [[nodiscard]] row_match result() const {
    const best_row<const boxed_row*>& best = first_.has_any() ? first_ : others_;
    return {best.row(), best.has_any() && !best.has_winner()};
  }

 private:
  type_id placement_;
  std::span<const Operand> inputs_;
  const type_id* wanted_;
  output_form form_;
  best_row<const boxed_row*> first_;
  best_row<const boxed_row*> others_;
};

}  // namespace kerntab::detail
