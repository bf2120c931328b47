#pragma once

/// Calls a kernel of a known signature on boxed operands, and takes a boxed tuple apart.

#include <array>
#include <cstddef>
#include <kerntab/dynamic/detail/boxed_row.hpp>
#include <kerntab/dynamic/detail/row_records.hpp>
#include <kerntab/table/detail/arguments.hpp>
#include <optional>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace kerntab::detail {

template <class T, class RowType = row_type_t<T>>
struct parts_of {
  static constexpr std::span<const part_record> list{};
};

/// `Whole` is the tuple itself, or what stands for it in a symbolic session.
template <class Whole, class... Declared>
struct parts_of<Whole, std::tuple<Declared...>> {
  template <std::size_t Position>
  using part = std::remove_cvref_t<std::tuple_element_t<Position, Whole>>;

  template <std::size_t Position>
  KERNTAB_DETAIL_PER_ISA static box take(const box& whole, bool may_move) {
    if constexpr (std::is_same_v<Whole, std::tuple<Declared...>>) {
      using declared = std::tuple_element_t<Position, Whole>;
      const part<Position>& held = std::get<Position>(whole.get<Whole>());
      if (!may_move || !std::is_same_v<declared, part<Position>>)
        return box_ref(held).take<part<Position>>();
      return std::move(const_cast<part<Position>&>(held));
    } else {
      return whole.get<Whole>().template get<Position>();
    }
  }

  template <std::size_t... I>
  static constexpr std::array<part_record, sizeof...(I)> describe(
      std::index_sequence<I...> /*positions*/) {
    return {part_record{type_of<part<I>>, take<I>, parts_of<part<I>>::list.data(),
                        parts_of<part<I>>::list.size()}...};
  }

  KERNTAB_DETAIL_PER_LIBRARY static constexpr auto records =
      describe(std::index_sequence_for<Declared...>{});
  KERNTAB_DETAIL_PER_LIBRARY static constexpr std::span<const part_record> list = records;
};

inline std::span<const part_record> parts_within(const part_record& part) {
  return {part.parts, part.part_count};
}

/// Calls `visit(type, parts)` for a type and, if it has `parts`, for each of those in turn.
template <class Visit>
void for_each_nested(type_id type, std::span<const part_record> parts, Visit visit) {
  visit(type, parts);
  for (const part_record& part : parts) for_each_nested(part.type, parts_within(part), visit);
}

/// Reads one input, and keeps alive whatever the kernel's argument refers to. `Consumed` is for a
/// kernel that takes its inputs over.
template <class Input, bool Consumed, bool Last>
struct unboxed {
  const box_ref* input;

  [[gnu::always_inline]] unboxed(const box_ref* at, std::size_t /*remaining*/) : input(at) {}

  [[nodiscard, gnu::always_inline]] choose<Consumed, Input, const Input&> get() const {
    if constexpr (Consumed) {
      return input->take<Input>();
    } else {
      return *static_cast<const Input*>(input->data());
    }
  }
};

/// A last variadic input takes all the operands that remain, or one `vec`.
template <class T, bool Consumed>
struct unboxed<vec<T>, Consumed, true> {
  std::vector<T> gathered;
  vec<T> items;

  unboxed(const box_ref* at, std::size_t remaining) {
    if (remaining == 1 && at->type() == type_of<vec<T>>) {
      items = at->get<vec<T>>();
      return;
    }
    gathered.reserve(remaining);
    for (std::size_t i = 0; i != remaining; ++i) gathered.push_back(at[i].take<T>());
    items = gathered;
  }

  [[nodiscard]] vec<T> get() const { return items; }
};

template <class T, bool Consumed, bool Last>
struct unboxed<mut<T>, Consumed, Last> {
  const box_ref* input;

  unboxed(const box_ref* at, std::size_t /*remaining*/) : input(at) {}

  [[nodiscard]] T& get() const { return *static_cast<T*>(const_cast<void*>(input->data())); }
};

template <class T, bool Consumed, bool Last>
struct unboxed<opt<T>, Consumed, Last> {
  const box_ref* input;

  unboxed(const box_ref* at, std::size_t /*remaining*/) : input(at) {}

  [[nodiscard]] const T* get() const {
    const auto* const maybe = input->get_if<std::optional<T>>();
    return maybe != nullptr ? address_if_present<T>(*maybe) : input->get_if<T>();
  }
};

template <class Input>
inline constexpr bool needs_rule = is_mut<Input> || is_opt<Input>;

/// The type of the operand that a box holds for an input.
template <class Input>
using boxed_input_t = choose<needs_rule<Input>, operand_t<Input>, Input>;

template <class Input>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr input_rule rule_for = {form_of<Input>::value, {}};
template <class T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr input_rule rule_for<opt<T>> = {
    input_form::optional, type_of<std::optional<T>>};

template <class... Inputs>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr input_rule rules_for[] = {rule_for<Inputs>...};

template <class Signature, class Positions>
struct boxed_signature;

template <class Output, class... Inputs, std::size_t... I>
struct boxed_signature<Output(Inputs...), std::index_sequence<I...>> {
  /// A const reference is copied, which nothing can tell from the reference itself, and so is one
  /// that may be to the gathered copies of a variadic input.
  using value = std::remove_cvref_t<Output>;
  static constexpr bool gives_reference = std::is_lvalue_reference_v<Output> &&
                                          !std::is_const_v<std::remove_reference_t<Output>> &&
                                          !(is_vec<Inputs> || ...);

  template <class Takes>
  static constexpr std::uint64_t taken =
      taken_inputs<Takes, Inputs...>(std::index_sequence<I...>{});

  template <class Takes, class Input, std::size_t Position>
  using reader = unboxed<Input, (taken<Takes> >> Position & 1U) != 0, Position + 1 == sizeof...(I)>;

  /// Calls `kernel(leading..., inputs...)` and constructs its result at `out`.
  /// `Takes::inputs<X...>` says whether it can be called with those.
  template <class Takes, class Kernel, class... Leading>
  [[gnu::always_inline]] static void call(void* out, const boxed_row& row, const box_ref* operands,
                                          Kernel&& kernel, Leading&... leading) {
    const std::size_t count = row.operand_count;
    // First, so that a refusal finds nothing moved yet.
    if (taken<Takes> != 0 || (is_mut<Inputs> || ...)) {
      if (const std::string why = row.denial({operands, count}); !why.empty())
        refuse(dispatch_fault::wrong_operand, {why});
    }
    if constexpr (std::is_void_v<Output>) {
      kernel(leading..., reader<Takes, Inputs, I>(operands + I, count - I).get()...);
    } else if constexpr (gives_reference) {
      *static_cast<void**>(out) = __builtin_addressof(
          kernel(leading..., reader<Takes, Inputs, I>(operands + I, count - I).get()...));
    } else {
      new (out)
          value(kernel(leading..., reader<Takes, Inputs, I>(operands + I, count - I).get()...));
    }
  }

  static constexpr signature_extras describe() {
    signature_extras made{type_id(record_of<choose<gives_reference, Output, value>>),
                          {},
                          {},
                          parts_of<value>::list,
                          gives_reference};
    using last = mp::mp_back<mp::mp_list<void, Inputs...>>;
    if constexpr (is_vec<last>) made.repeated = type_of<typename last::value_type>;
    if constexpr ((needs_rule<Inputs> || ...)) made.rules = rules_for<Inputs...>;
    return made;
  }

  KERNTAB_DETAIL_PER_LIBRARY static constexpr signature_extras extras = describe();
  KERNTAB_DETAIL_PER_LIBRARY static constexpr const type_record* const* types =
      records_of<value, boxed_input_t<Inputs>...>;
};

template <class Output, class... Inputs>
using boxed_signature_t = boxed_signature<Output(Inputs...), std::index_sequence_for<Inputs...>>;

}  // namespace kerntab::detail
