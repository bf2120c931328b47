#pragma once

/// Which arguments an input of a row takes, and how they reach its kernel.

#include <cstdint>
#include <kerntab/support/detail/visibility.hpp>
#include <kerntab/table/inputs.hpp>
#include <kerntab/table/structure.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

/// Stands for the output in a call without `.as<>`.
struct any_output;

/// The input of `Input`'s form that would take an `Argument`.
template <class Input, class Argument>
struct input_for {
  using type = with_operand_t<Input, Argument>;
};
template <class Input, class Argument>
using input_for_t = typename input_for<Input, Argument>::type;

template <class T, class Argument>
struct input_for<vec<T>, Argument> {
  using type = Argument;
};
template <class T, contiguous Argument>
struct input_for<vec<T>, Argument> {
  using type = vec<row_type_t<item_t<Argument>>>;
};
template <class T, class U>
struct input_for<opt<T>, std::optional<U>> {
  using type = opt<row_type_t<U>>;
};

/// An argument for an optional input that need not name the operand's type.
template <class Argument>
concept indirect = __is_same(Argument, std::nullopt_t) || std::is_pointer_v<Argument>;

template <class Input, class Argument>
inline constexpr bool accepts = __is_same(Input, Argument);
template <class T, contiguous Argument>
inline constexpr bool accepts<vec<T>, Argument> = __is_same(T, row_type_t<item_t<Argument>>);
template <class T, class Argument>
inline constexpr bool accepts<mut<T>, Argument> = __is_same(T, Argument);
template <class T, class Argument>
inline constexpr bool accepts<opt<T>, Argument> =
    __is_same(T, Argument) || __is_same(opt<T>, input_for_t<opt<T>, Argument>) ||
    __is_same(Argument, std::nullopt_t);
template <class T, class U>
inline constexpr bool accepts<opt<T>, U*> = __is_same(T, U*) || __is_same(T, row_type_t<U>);

/// `.as<T&>` also finds a row that gives a `T`.
template <class RowSignature, class CallSignature>
inline constexpr bool signature_accepts = false;
template <class Output, class... Inputs, class Wanted, class... Arguments>
  requires(sizeof...(Inputs) == sizeof...(Arguments))
inline constexpr bool signature_accepts<Output(Inputs...), Wanted(Arguments...)> =
    (__is_same(Wanted, any_output) || __is_same(Wanted, Output) ||
     __is_same(row_type_t<Wanted>, Output)) &&
    (accepts<Inputs, Arguments> && ...);

/// Temporaries are moved, and everything else is const.
template <class T>
struct passed {
  using type = T&&;
};
template <class T>
struct passed<T&> {
  using type = const T&;
};
template <class T>
using passed_t = typename passed<T>::type;

/// The `Value` that an argument for an optional input holds, or null.
template <class Value, class Argument>
[[gnu::always_inline]] constexpr const Value* address_if_present(const Argument& given) noexcept {
  if constexpr (__is_same(Argument, Value)) {
    return __builtin_addressof(given);
  } else if constexpr (__is_same(Argument, std::nullopt_t)) {
    return nullptr;
  } else {
    return given ? __builtin_addressof(*given) : nullptr;
  }
}

/// What a kernel gets for the forwarded argument `X`.
template <class Input, class X>
struct given : passed<X> {};
template <class T, class X>
struct given<vec<T>, X> {
  using type = vec<T>;
};
template <class T, class X>
struct given<mut<T>, X> {
  using type = T&;
};
template <class T, class X>
struct given<opt<T>, X> {
  using type = const T*;
};
template <class Input, class X>
using given_t = typename given<Input, X>::type;

KERNTAB_DETAIL_ANY_CALLEE
template <class Input, class X>
[[gnu::always_inline]] KERNTAB_DETAIL_ANYWHERE constexpr given_t<Input, X> give(
    X&& argument) noexcept {
  if constexpr (is_opt<Input>) {
    return address_if_present<operand_t<Input>>(argument);
  } else {
    return static_cast<given_t<Input, X>>(argument);
  }
}

/// What a kernel gets for an input that it borrows, and for one that it takes over.
template <class Input>
using lent_t =
    std::conditional_t<is_mut<Input> || is_opt<Input>, given_t<Input, Input>, const Input&>;
template <class Input>
using handed_t = std::conditional_t<is_mut<Input> || is_opt<Input>, given_t<Input, Input>, Input>;

/// Bit i is set when a kernel cannot borrow input i, and so takes it over. `Takes::inputs<X...>`
/// says whether it can be called with those.
template <class Takes, class... Inputs, std::size_t... I>
constexpr std::uint64_t taken_inputs(std::index_sequence<I...> /*positions*/) {
  if constexpr (Takes::template inputs<lent_t<Inputs>...>) {
    return 0;
  } else {
    const auto bit = []<std::size_t Position>() {
      using std::conditional_t;
      constexpr bool lent =
          Takes::template inputs<conditional_t<I == Position, lent_t<Inputs>, handed_t<Inputs>>...>;
      return std::uint64_t{lent ? 0 : 1} << Position;
    };
    return (std::uint64_t{0} | ... | bit.template operator()<I>());
  }
}

/// An argument that suits `Input` as well as any, and that a kernel may take over.
template <class Input>
using best_argument_t = std::conditional_t<is_mut<Input>, operand_t<Input>&, Input>;

}  // namespace kerntab::detail
