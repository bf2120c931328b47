#pragma once

/// The combinations of types that a row takes. Ops share their signatures, so nothing here depends
/// on the op, and only `route` on the row.

#include <cstddef>
#include <kerntab/dispatch/detail/axis.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

/// In the place of a row's input, for an attribute, which takes whatever converts.
template <class Attribute>
struct converted;
template <class Attribute, class Argument>
inline constexpr bool accepts<converted<Attribute>, Argument> =
    std::is_convertible_v<Argument, Attribute>;

/// The `T` that an argument holds. Only a `mut` input sees an lvalue as non-const.
template <class Input, class Axis, class T>
struct held {
  using parameter = typename Axis::parameter;
  using source = choose<is_mut<Input>, parameter&&, const_or_moved_t<parameter>>;
  using got = decltype(Axis::template get<T>(std::declval<source>()));

  static constexpr bool is_made = !std::is_reference_v<got>;
  /// A view that is made from a variable may be changed, though it is a temporary itself.
  static constexpr bool is_allowed = !is_mut<Input> || __is_same(got, T&) ||
                                     (is_made && __is_same(source, typename Axis::operand&));
};

/// `get` gives that `T` as the kernel takes it, which is a `given`.
template <class Input, class Axis, class T, class Held = held<Input, Axis, T>>
struct getter : Held {
  using given = choose<Held::is_made, typename Held::got, const_or_moved_t<typename Held::got>>;

  [[gnu::always_inline]] static constexpr given get(typename Held::parameter& x) {
    return Axis::template get<T>(static_cast<typename Held::source>(x));
  }
};
template <class Input, class Axis, class T, class Held>
  requires(is_marked<Input> && Held::is_allowed)
struct getter<Input, Axis, T, Held> : Held {
  using given = kernel_argument_t<Input, typename Held::got>;

  /// What is made here is kept in a default argument, which lasts until the kernel has returned.
  [[gnu::always_inline]] static constexpr given get(
      typename Held::parameter& x,
      [[maybe_unused]] choose<Held::is_made, std::optional<T>, bool>&& kept = {}) {
    if constexpr (Held::is_made) {
      return to_kernel_argument<Input>(
          kept.emplace(Axis::template get<T>(static_cast<typename Held::source>(x))));
    } else {
      return to_kernel_argument<Input>(
          Axis::template get<T>(static_cast<typename Held::source>(x)));
    }
  }
};

/// The type at `Index` of an axis, as the argument for `Input`.
template <class Input, class Axis, std::size_t Index>
struct pick : getter<Input, Axis, mp::mp_at_c<typename Axis::list, Index>> {
  using type = mp::mp_at_c<typename Axis::list, Index>;
  static constexpr std::size_t index = Index;
  static constexpr std::size_t length = length_of<Axis>;
};

template <class Input, class Axis, class List = typename Axis::list,
          class Positions = std::make_index_sequence<length_of<Axis>>>
struct picks_for;
template <class Input, class Axis, class... T, std::size_t... I>
struct picks_for<Input, Axis, mp::mp_list<T...>, std::index_sequence<I...>> {
  using type = joined<keep_if<accepts<Input, row_type_t<T>>, pick<Input, Axis, I>>...>;
};

template <class... Picks>
constexpr std::size_t cell_of() {
  std::size_t position = 0;
  ((position = position * Picks::length + Picks::index), ...);
  return position;
}

/// One cell of the table: a `pick` on each axis.
template <class... Picks>
struct combination {
  using types = mp::mp_list<typename Picks::type...>;

  static constexpr std::size_t cell = cell_of<Picks...>();
  static constexpr bool is_allowed = (Picks::is_allowed && ...);

  static constexpr bool makes_an_operand =
      ((Picks::is_made && !std::is_empty_v<typename Picks::type>) || ...);
};

template <class Combination, std::size_t Axis>
struct pick_at : mp::mp_at_c<Combination, Axis> {};

/// A row at one of its combinations.
template <class Row, class Combination>
struct route;

template <class... Lists>
struct routes_through {
  template <class... Combinations>
  struct of {
    template <class Row>
    using type = mp::mp_list<route<Row, Combinations>...>;
  };
  template <class Row>
  using type = typename mp::mp_apply<of, mp::mp_product<combination, Lists...>>::template type<Row>;
};
// Nearly every input takes one type only.
template <class... Picks>
struct routes_through<mp::mp_list<Picks>...> {
  template <class Row>
  using type = mp::mp_list<route<Row, combination<Picks...>>>;
};

/// `type<Row>` lists the routes to a row that has this placement, these attributes and inputs.
template <class Placement, class Attributes, class Inputs, class Axes>
struct routes_to {
  template <class Row>
  using type = mp::mp_list<>;
};
template <class Placement, class... Attributes, class... Inputs, class... Axes>
  requires(1 + sizeof...(Attributes) + sizeof...(Inputs) == sizeof...(Axes))
struct routes_to<Placement, mp::mp_list<Attributes...>, mp::mp_list<Inputs...>,
                 mp::mp_list<Axes...>> {
  template <class... Wanted>
  static auto through(mp::mp_list<Wanted...>*)
      -> routes_through<typename picks_for<Wanted, Axes>::type...>;
  using all = decltype(through(
      static_cast<mp::mp_list<Placement, converted<Attributes>..., Inputs...>*>(nullptr)));

  template <class Row>
  using type = typename all::template type<Row>;
};

}  // namespace kerntab::detail
