#pragma once

/// Which arguments an input of a row takes, and how they reach its kernel.

#include <cstdint>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/support/detail/visibility.hpp>
#include <kerntab/table/detail/lists.hpp>
#include <kerntab/table/detail/rank.hpp>
#include <kerntab/table/inputs.hpp>
#include <kerntab/table/structure.hpp>
#include <kerntab/table/type_name.hpp>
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

/// What an argument of this row type is to an input.
template <class Input, class Argument>
inline constexpr relation relation_of =
    __is_same(operand_t<Input>, Argument) ? relation::same : relation::unrelated;
template <class T, contiguous Argument>
  requires(__is_same(T, row_type_t<item_t<Argument>>))
inline constexpr relation relation_of<vec<T>, Argument> = relation::list;
template <class T>
inline constexpr relation relation_of<opt<T>, std::nullopt_t> = relation::optional;
template <class T, class U>
  requires(__is_same(T, row_type_t<U>))
inline constexpr relation relation_of<opt<T>, std::optional<U>> = relation::optional;
template <class T, class U>
  requires(__is_same(T, row_type_t<U>))
inline constexpr relation relation_of<opt<T>, U*> = relation::optional;

/// Whether an input, on its own, takes an argument of a typed call.
template <class Input, class Argument>
inline constexpr bool accepts =
    relation_of<Input, Argument> != (is_vec<Input> ? relation::same : relation::list) &&
    relation_of<Input, Argument> != relation::unrelated;

/// The `rank` of a row with these inputs, for a typed call.
template <class Inputs, class... Arguments>
inline constexpr ranking rank_of{};
template <class... Inputs, class... Arguments>
  requires(sizeof...(Inputs) == sizeof...(Arguments)) && (accepts<Inputs, Arguments> && ...)
inline constexpr ranking rank_of<mp::mp_list<Inputs...>, Arguments...> = [] {
  const relation relations[] = {relation_of<Inputs, Arguments>..., relation::unrelated};
  return rank(
      {forms_of<Inputs...>, sizeof...(Inputs)}, sizeof...(Arguments),
      [&](std::size_t input, std::size_t /*argument*/) { return relations[input]; }, false);
}();

/// Temporaries are moved, and everything else is const.
template <class T>
struct const_or_moved {
  using type = T&&;
};
template <class T>
struct const_or_moved<T&> {
  using type = const T&;
};
template <class T>
using const_or_moved_t = typename const_or_moved<T>::type;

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
struct kernel_argument : const_or_moved<X> {};
template <class T, class X>
struct kernel_argument<vec<T>, X> {
  using type = vec<T>;
};
template <class T, class X>
struct kernel_argument<mut<T>, X> {
  using type = T&;
};
template <class T, class X>
struct kernel_argument<opt<T>, X> {
  using type = const T*;
};
template <class Input, class X>
using kernel_argument_t = typename kernel_argument<Input, X>::type;

KERNTAB_DETAIL_ANY_CALLEE
template <class Input, class X>
[[gnu::always_inline]] KERNTAB_DETAIL_ANYWHERE constexpr kernel_argument_t<Input, X>
to_kernel_argument(X&& argument) noexcept {
  if constexpr (is_opt<Input>) {
    return address_if_present<operand_t<Input>>(argument);
  } else {
    return static_cast<kernel_argument_t<Input, X>>(argument);
  }
}

/// What a kernel gets for an input that it borrows, and for one that it takes over.
template <class Input>
using borrowed_t = std::conditional_t<is_mut<Input> || is_opt<Input>,
                                      kernel_argument_t<Input, Input>, const Input&>;
template <class Input>
using taken_over_t =
    std::conditional_t<is_mut<Input> || is_opt<Input>, kernel_argument_t<Input, Input>, Input>;

constexpr bool has_bit(std::uint64_t bits, std::size_t position) {
  return position < 64 && (bits >> position & 1U) != 0;
}

/// Bit i is set when a kernel cannot borrow input i, and so takes it over. `Takes::inputs<X...>`
/// says whether it can be called with those.
template <class Takes, class... Inputs, std::size_t... I>
constexpr std::uint64_t taken_inputs(std::index_sequence<I...> /*positions*/) {
  if constexpr (Takes::template inputs<borrowed_t<Inputs>...>) {
    return 0;
  } else {
    const auto bit = []<std::size_t Position>() {
      using std::conditional_t;
      constexpr bool borrows = Takes::template inputs<
          conditional_t<I == Position, borrowed_t<Inputs>, taken_over_t<Inputs>>...>;
      return std::uint64_t{borrows ? 0 : 1} << Position;
    };
    return (std::uint64_t{0} | ... | bit.template operator()<I>());
  }
}

[[gnu::cold]] inline std::string needs_temporary(std::string_view type, bool is_copyable) {
  return join(
      {"a ", type,
       is_copyable ? " that this row's output may point into is not copied" : " cannot be copied",
       "; pass it with std::move"});
}

/// An input for a kernel that takes it over, where only run time tells whether it is a temporary.
/// If not, the kernel gets a copy, which is kept in `copy`.
template <bool MayCopy, class Input>
Input&& take_over(const Input& input, bool is_temporary, std::optional<Input>& copy) {
  if (is_temporary) return const_cast<Input&&>(input);
  if constexpr (MayCopy) {
    return static_cast<Input&&>(copy.emplace(input));
  } else {
    fail({needs_temporary(type_name<Input>, std::is_copy_constructible_v<Input>)});
  }
}

/// The most permissive argument: an lvalue for a `mut` input, and otherwise an rvalue.
template <class Input>
using best_argument_t = std::conditional_t<is_mut<Input>, operand_t<Input>&, Input>;

}  // namespace kerntab::detail
