#pragma once

/// Calls a kernel of a known signature on boxed operands.

#include <cstddef>
#include <kerntab/dynamic/detail/boxed_row.hpp>
#include <kerntab/dynamic/detail/row_records.hpp>
#include <kerntab/table/detail/arguments.hpp>
#include <kerntab/table/detail/gathered.hpp>
#include <kerntab/table/may_borrow.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

/// Reads one input from the `count` operands at `at`, and keeps alive whatever the kernel's
/// argument refers to. `Taken` is for a kernel that takes the input over.
template <class Input, bool Taken>
struct unboxed {
  [[gnu::always_inline]] borrowed_t<Input> get(const box_ref* at, std::size_t /*count*/) const {
    using operand = operand_t<Input>;
    if constexpr (is_opt<Input>) {
      if (const auto* const present = at->get_if<operand>()) return present;
      const auto items = at->type().record().items;
      return static_cast<const operand*>(items != nullptr ? items(at->data()).first : nullptr);
    } else {
      return *static_cast<operand*>(const_cast<void*>(at->data()));
    }
  }
};

template <class Input>
struct unboxed<Input, true> {
  std::optional<Input> copy;

  Input&& get(const box_ref* at, std::size_t /*count*/) {
    return take_over<box_can_copy<Input>>(at->get<Input>(), at->is_temporary(), copy);
  }
};

template <class T>
struct unboxed<vec<T>, false> {
  gathered<T> copies;

  vec<T> get(const box_ref* at, std::size_t count) {
    if (count != 1 || at->type() == type_of<T>)
      return copies.fill(count, [&](std::size_t i) { return at[i].take<T>(); });
    const held_items whole = at->type().record().items(at->data());
    return {static_cast<const T*>(whole.first), whole.count};
  }
};

/// The type by which a row's record knows an input.
template <class Input>
using boxed_input_t = choose<is_vec<Input>, Input, operand_t<Input>>;

template <class Signature, class Positions>
struct boxed_signature;

template <class Output, class... Inputs, std::size_t... I>
struct boxed_signature<Output(Inputs...), std::index_sequence<I...>> {
  using value = std::remove_cvref_t<Output>;
  using result = choose<std::is_lvalue_reference_v<Output>, Output, value>;
  using last = mp::mp_back<mp::mp_list<void, Inputs...>>;

  template <class Takes>
  static constexpr std::uint64_t taken =
      taken_inputs<Takes, Inputs...>(std::index_sequence<I...>{});

  /// Calls `kernel(leading..., inputs...)` and constructs its result at `out`.
  /// `Takes::inputs<X...>` says whether it can be called with those.
  template <class Takes, class Kernel, class... Leading>
  [[gnu::always_inline]] static void call(void* out, const boxed_row& row, const box_ref* operands,
                                          Kernel&& kernel, Leading&... leading) {
    const std::size_t count = row.operand_count;
    // First, so that a refusal finds nothing moved yet.
    if (taken<Takes> != 0 || (is_mut<Inputs> || ...) ||
        (is_vec<last> && (extras.may_borrow || !box_can_copy<operand_t<last>>))) {
      if (const std::string why = row.denial({operands, count}); !why.empty())
        refuse(dispatch_fault::wrong_operand, {why});
    }
    const auto make = [&](auto&&... inputs) __attribute__((always_inline)) {
      if constexpr (std::is_void_v<Output>) {
        kernel(leading..., static_cast<decltype(inputs)>(inputs)...);
      } else if constexpr (std::is_lvalue_reference_v<Output>) {
        *static_cast<const void**>(out) =
            __builtin_addressof(kernel(leading..., static_cast<decltype(inputs)>(inputs)...));
      } else {
        ::new (out) value(kernel(leading..., static_cast<decltype(inputs)>(inputs)...));
      }
    };
    make(unboxed < Inputs,
         !is_vec<Inputs> && has_bit(taken<Takes>, I) >
                                {}.get(operands + I, I + 1 == sizeof...(I) ? count - I : 1)...);
  }

  static constexpr signature_extras describe() {
    signature_extras made{type_id(record_of<result>),
                          {},
                          parts_of<value>::list,
                          form_of_output<result>,
                          row_may_borrow<Output, Inputs...>()};
    if constexpr (is_vec<last>) made.repeated = type_of<operand_t<last>>;
    return made;
  }

  KERNTAB_DETAIL_PER_LIBRARY static constexpr signature_extras extras = describe();
  KERNTAB_DETAIL_PER_LIBRARY static constexpr const type_record* const* types =
      records_of<value, boxed_input_t<Inputs>...>;
};

template <class Output, class... Inputs>
using boxed_signature_t = boxed_signature<Output(Inputs...), std::index_sequence_for<Inputs...>>;

}  // namespace kerntab::detail
