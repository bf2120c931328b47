#pragma once

/// The one mechanism behind jump tables, the open registry, plugins and factories: a row as data,
/// with a function that unboxes operands and calls the kernel.

#include <cstddef>
#include <cstdint>
#include <kerntab/dynamic/box.hpp>
#include <kerntab/dynamic/type_id.hpp>
#include <kerntab/session/session.hpp>
#include <kerntab/support/detail/made_once.hpp>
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

template <class T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr type_mark mark_of = mark_type<T>();

/// A session type: that of a caller, or the one that a row's kernel was compiled for.
struct session_record {
  const type_mark& mark;
  const type_mark& compiled_as;
  const type_mark& states;
  std::string_view name;
  /// The session's `session_state`s. Null when it has none.
  void* (*states_of)(session_base& session);
  /// Calls `run(closure, session)` with a session of this type that has borrowed `states`, if any.
  /// Null when the type has state of its own, which no other session could supply.
  void (*stand_in)(void* states, void (*run)(void*, session_base&), void* closure);

  [[nodiscard]] bool is_that_of(const session_record& caller) const {
    return mark.key() == caller.mark.key() || mark.key() == caller.compiled_as.key();
  }
  /// Not when both have states and these differ, since an option might then be lost.
  [[nodiscard]] bool stands_in_for(const session_record& caller) const {
    return stand_in != nullptr && (states_of == nullptr || caller.states_of == nullptr ||
                                   states.key() == caller.states.key());
  }
};

template <class Session, class States = session_with<typename Session::kerntab_states>>
struct session_functions {
  static constexpr bool has_states = !mp::mp_empty<typename Session::kerntab_states>::value;
  // In a standard-layout class, only one base has data.
  static constexpr bool has_nothing_else =
      std::is_empty_v<Session> || (has_states && std::is_standard_layout_v<Session>) ||
      requires { requires __is_same(typename Session::kerntab_stands_in, Session); };

  KERNTAB_DETAIL_PER_ISA static void* states_of(session_base& session) {
    return &static_cast<States&>(session);
  }

  KERNTAB_DETAIL_PER_ISA static void stand_in(void* states, void (*run)(void*, session_base&),
                                              void* closure) {
    struct loan {
      States* lender;
      Session session{};
      ~loan() {  // Also on an error, so that no change is lost.
        if constexpr (has_states) {
          if (lender != nullptr) *lender = session;
        }
      }
    } borrowed{static_cast<States*>(states)};
    if constexpr (has_states) {
      if (states != nullptr) static_cast<States&>(borrowed.session) = *borrowed.lender;
    }
    run(closure, borrowed.session);
  }

  static constexpr session_record record() {
    session_record made{mark_of<Session>,
                        mark_of<compiled_as_t<Session>>,
                        mark_of<typename Session::kerntab_states>,
                        type_name<Session>,
                        nullptr,
                        nullptr};
    if constexpr (has_states) made.states_of = states_of;
    if constexpr (has_nothing_else && std::is_default_constructible_v<Session>)
      made.stand_in = stand_in;
    return made;
  }
};

template <class Session>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr session_record session_record_of =
    session_functions<Session>::record();

// A call's key is a sum of type hashes, weighted by position. It stands for the types themselves.
constexpr std::uint64_t extend_key(std::uint64_t key, std::uint64_t hash) { return 3 * key + hash; }
inline std::uint64_t op_with_output(std::uint64_t op, type_id output) {
  return op + scramble(output.key());
}

constexpr type_id type_in(type_id type) { return type; }
inline type_id type_in(const box_ref& value) { return value.type(); }
inline std::uint64_t key_in(type_id type) { return type.key(); }
inline std::uint64_t key_in(const box_ref& value) { return value.type_key(); }

template <class T>
concept type_or_value = std::is_same_v<T, type_id> || std::is_same_v<T, box_ref>;

template <type_or_value Operand>
[[gnu::always_inline]] inline std::uint64_t key_of(std::uint64_t op, std::uint64_t placement,
                                                   std::span<const Operand> inputs) {
  std::uint64_t key = extend_key(op, placement);
  for (const Operand& input : inputs) key = extend_key(key, key_in(input));
  return key;
}

/// What an input takes besides an operand of its type, or needs of one.
struct input_rule {
  input_form form;
  type_id as_optional;  ///< `std::optional<T>` for `opt<T>`.

  [[nodiscard]] bool also_takes(type_id given) const {
    return form == input_form::optional &&
           (given == type_id() || given == type_of<std::nullopt_t> || given == as_optional);
  }
};

/// One part of a tuple.
struct part_record {
  type_id type;
  box (*take)(const box& whole, bool may_move);
  const part_record* parts;  ///< Its own, when it is a tuple too.
  std::size_t part_count;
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
  type_id output;                   ///< `T` for `T&`.
  type_id result;                   ///< What `call` constructs: the output, or a reference to it.
  type_id repeated;  ///< `T` when the last input is `vec<T>`, whose items can be passed one by one.
  const session_record* session = nullptr;
  const lazy_names* names = nullptr;
  const op_record* op_struct = nullptr;  ///< Null for a function.
  const row_text* table_row = nullptr;   ///< The same for one row of a table, whatever the session.
  std::span<const input_rule> rules{};   ///< One for each input, or none if none is `mut` or `opt`.
  std::span<const part_record> parts{};  ///< Of an output that is a tuple.
  bool gives_reference = false;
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
    return {result, [&](void* out) { call_into(out, context, op_data, where, given); }};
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
    for (std::size_t i = 0; i != given.size(); ++i) {
      const bool is_item = repeated != type_id() && i + 1 >= inputs.size();
      if ((is_item || (i < 64 && (taken >> i & 1U) != 0)) && !given[i].is_takeable())
        return not_copyable(given[i].type());
      if (i < rules.size() && rules[i].form == input_form::changed && !given[i].is_changeable()) {
        return join({"this row changes its ", given[i].type().name(),
                     ", so pass a variable or a box that is neither const nor a temporary"});
      }
    }
    return {};
  }

  /// It has no `mut` or `opt` input.
  [[nodiscard]] constexpr bool is_plain() const { return rules.empty(); }

  template <type_or_value Operand>
  [[nodiscard]] bool needs_items(std::span<const Operand> given) const {
    return repeated != type_id() &&
           !(given.size() == inputs.size() && type_in(given.back()) == inputs.back());
  }

  template <type_or_value Operand>
  [[nodiscard]] bool takes(type_id given_placement, std::span<const Operand> given) const {
    if (given_placement != placement || !is_available) return false;
    const bool as_items = needs_items(given);
    const std::size_t fixed = inputs.size() - (as_items ? 1 : 0);
    bool fits = as_items ? given.size() >= fixed : given.size() == fixed;
    for (std::size_t i = 0; fits && i != given.size(); ++i) {
      const type_id type = type_in(given[i]);
      fits = i < fixed ? type == inputs[i] || (!is_plain() && rules[i].also_takes(type))
                       : type == repeated;
    }
    return fits;
  }
};

/// How jump tables, the open registry and Python choose among the rows that take a call. As in a
/// typed call, a row that names its very types comes before one that takes them as `mut` or `opt`.
/// One that takes them as items comes last, and a tie is ambiguous.
struct row_match {
  const boxed_row* row = nullptr;
  bool ambiguous = false;

  explicit operator bool() const { return row != nullptr; }
  [[nodiscard]] bool is_one_row() const { return row != nullptr && !ambiguous; }

  /// True when `rival` is now the choice.
  template <type_or_value Operand>
  bool offer(const boxed_row& rival, std::span<const Operand> given) {
    const auto rank = [&](const boxed_row& one) {
      return (one.needs_items(given) ? 2 : 0) + (one.is_plain() ? 0 : 1);
    };
    if (row == nullptr || rank(rival) < rank(*row)) {
      *this = {&rival, false};
      return true;
    }
    ambiguous = ambiguous || rank(rival) == rank(*row);
    return false;
  }
};

}  // namespace kerntab::detail
