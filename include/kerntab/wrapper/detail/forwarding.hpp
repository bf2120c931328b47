#pragma once

/// The kernel of every row that a wrapper gets from its child.

#include <concepts>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/detail/operands.hpp>
#include <kerntab/wrapper/detail/rewrap.hpp>
#include <tuple>
#include <utility>

namespace kerntab::detail {

/// One input of a wrapper's row, which is `Lifted` there and `Plain` in the child's.
template <class Lifted, class Plain>
struct forwarded_input {
  static constexpr bool wrapped = !std::is_same_v<Lifted, Plain>;

  template <class Session>
  static auto item() {
    if constexpr (wrapped) {
      return std::type_identity<
          typename operand_t<Lifted>::template rebind<Session::template value>>{};
    } else {
      return std::type_identity<value_t<Session, operand_t<Plain>>>{};
    }
  }

  /// As the kernel takes it: a wrapper is opened, and anything else is not.
  template <class Session, class Item = typename decltype(item<Session>())::type>
  using type = kernel_argument_t<with_operand_t<Plain, Item>, const Item&>;

  template <class Input>
  static decltype(auto) unwrap(Input& given) {
    const auto child = [](auto& x) -> auto& { return child_of(x); };
    if constexpr (!wrapped) {
      return given;
    } else if constexpr (is_opt<Plain>) {
      return given != nullptr ? __builtin_addressof(child(*given)) : nullptr;
    } else if constexpr (is_vec<Plain>) {
      return map_operands(given, child);
    } else {
      return child(given);
    }
  }

  /// Calls `visit` on each wrapper in the input.
  template <class Input, class Visit>
  static void each_wrapper(Input& given, Visit visit) {
    if constexpr (wrapped && is_opt<Plain>) {
      if (given != nullptr) visit(*given);
    } else if constexpr (wrapped) {
      for_each_operand(visit, given);
    }
  }
};

template <class Op, class Signature, class ChildSignature, class Attributes>
struct forwarding;

template <class Op, class Output, class... Inputs, class ChildOutput, class... ChildInputs,
          class... Attributes>
struct forwarding<Op, Output(Inputs...), ChildOutput(ChildInputs...), mp::mp_list<Attributes...>> {
  template <class Session, class Placement>
  decltype(auto) operator()(
      Session& session, const Placement& placement, const Attributes&... attributes,
      typename forwarded_input<Inputs, ChildInputs>::template type<Session>... inputs) const {
    constexpr std::size_t leading =
        first_position<mp::mp_true,
                       mp::mp_list<mp::mp_bool<forwarded_input<Inputs, ChildInputs>::wrapped &&
                                               !is_opt<Inputs>>...>>;
    const auto& first = first_operand(std::get<leading>(std::tie(inputs...)));
    if constexpr (sizeof...(Inputs) > 1 || (is_vec<Inputs> || ...)) {
      const auto check = [&](const auto& x) { require_same_fields(first, x); };
      (forwarded_input<Inputs, ChildInputs>::each_wrapper(inputs, check), ...);
    }
    const auto call_child = [&]() -> decltype(auto) {
      return op<Op>::template as<ChildOutput>(
          session, placement, attributes...,
          forwarded_input<Inputs, ChildInputs>::unwrap(inputs)...);
    };
    const auto make = [&]() -> decltype(auto) {
      if constexpr (std::is_void_v<ChildOutput>) {
        call_child();
      } else {
        return rewrap<Session, Output, ChildOutput>(first, call_child(), inputs...);
      }
    };
    return through_wrapper<Op>(first, placement, make, attributes...);
  }
};

template <class Op, class Signature, class ChildSignature>
struct forward_to_child : forwarding<Op, Signature, ChildSignature, attributes_t<Op>> {};

/// Listings show the kernel under this name, without its arguments.
struct forwarded;
template <class Op, class Signature, class ChildSignature>
struct spelled<forward_to_child<Op, Signature, ChildSignature>> {
  using type = forwarded;
};

}  // namespace kerntab::detail
