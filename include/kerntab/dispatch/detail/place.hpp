#pragma once

/// How an argument of `dispatch` serves an input. There is one class for each type of input, and
/// none depends on the op or the row.

#include <cstddef>
#include <kerntab/dispatch/detail/axis.hpp>
#include <kerntab/dispatch/detail/row_places.hpp>
#include <kerntab/table/detail/gathered.hpp>
#include <kerntab/table/detail/narrowing.hpp>
#include <kerntab/table/may_borrow.hpp>
#include <optional>
#include <type_traits>

namespace kerntab::detail {

/// In the place of a row's input, for an attribute, which takes whatever converts.
template <class Attribute>
struct converted;
template <class Attribute, class Argument>
inline constexpr relation relation_of<converted<Attribute>, Argument> =
    std::is_convertible_v<Argument, Attribute> ? relation::same : relation::unrelated;

template <class Input>
inline constexpr bool is_conversion = false;
template <class Attribute>
inline constexpr bool is_conversion<converted<Attribute>> = true;

template <class T>
inline constexpr unsigned char made_with =
    std::is_empty_v<T>                    ? makes_nothing
    : may_borrow<T>                       ? makes_view
    : std::is_trivially_destructible_v<T> ? makes_view | makes_items
                                          : makes_view | makes_items | makes_owner;

/// Only a `mut` input sees an lvalue as non-const.
template <class Input, class Axis>
using source_t =
    choose<is_mut<Input>, typename Axis::parameter&&, const_or_moved_t<typename Axis::parameter>>;

template <class Input, class Axis, class T>
using got_t = decltype(Axis::template get<T>(std::declval<source_t<Input, Axis>>()));

/// `get` gives the argument for an input that takes the types `Taken` of an axis. With none, that
/// is the argument as it is.
template <class Input, class Axis, class Taken>
struct getter {
  using argument = source_t<Input, Axis>;
  static constexpr unsigned char made = makes_nothing;
  static constexpr argument get(typename Axis::parameter& x) { return static_cast<argument>(x); }
};

// Not always_inline: g++ inlines nothing into such a function, and so would redo it at each use.
template <class Input, class Axis, class T>
struct getter<Input, Axis, mp::mp_list<T>> {
  using got = got_t<Input, Axis, T>;
  static constexpr bool is_made = !std::is_reference_v<got>;
  using argument = choose<is_made || is_mut<Input>, got, const_or_moved_t<got>>;
  static constexpr unsigned char made = is_made ? made_with<T> : 0;
  static constexpr argument get(typename Axis::parameter& x) {
    return Axis::template get<T>(static_cast<source_t<Input, Axis>>(x));
  }
};

/// For a `mut` input, `get` may return a temporary view of an operand that is not const. It is kept
/// in a default argument, which lasts until the kernel has returned.
template <class Input, class Axis, class T>
  requires(is_mut<Input> && !std::is_reference_v<got_t<Input, Axis, T>> &&
           __is_same(typename Axis::parameter, typename Axis::operand&))
struct getter<Input, Axis, mp::mp_list<T>> {
  using argument = T&;
  static constexpr unsigned char made = made_with<T> | makes_mutable;
  static constexpr T& get(typename Axis::parameter& x, std::optional<T>&& kept = {}) {
    return kept.emplace(Axis::template get<T>(x));
  }
};

template <class Input, class Parameter, class T>
struct getter<Input, list_axis<Parameter>, mp::mp_list<vec<T>>> {
  using argument = vec<T>;
  static constexpr unsigned char made = made_with<T> | makes_view | makes_items;
  static vec<T> get(Parameter& x, gathered<T>&& kept = {}) {
    const std::span items(x);
    return kept.fill(items.size(), [&](std::size_t i) {
      return list_axis<Parameter>::item::template get<T>(items[i]);
    });
  }
};

/// If an input accepts several alternatives, as an `opt` does, each is converted to one common
/// argument type.
template <class Input, class Axis, class First, class Second, class... Rest>
struct getter<Input, Axis, mp::mp_list<First, Second, Rest...>> {
  using taken = mp::mp_list<First, Second, Rest...>;
  template <class T>
  static constexpr bool makes =
      !std::is_reference_v<got_t<Input, Axis, T>> && !std::is_pointer_v<T>;
  static constexpr bool keeps = makes<First> || makes<Second> || (makes<Rest> || ...);

  /// `T` for an `opt<T>`, as this session holds it.
  using present = choose<__is_same(First, std::nullopt_t), Second, First>;
  using operand = choose<relation_of<Input, row_type_t<present>> == relation::same, present,
                         content_t<present>>;

  static auto common() {
    if constexpr (is_opt<Input>) {
      return std::type_identity<choose<keeps, std::optional<operand>, const operand*>>{};
    } else if constexpr (is_vec<Input>) {
      static_assert(!keeps,
                    "kerntab: where several alternatives are lists for one input, `get` must give "
                    "references");
      return std::type_identity<vec<item_t<First>>>{};
    } else {
      return std::type_identity<mp::mp_front<Input>>{};  // An attribute.
    }
  }
  using argument = typename decltype(common())::type;
  static constexpr unsigned char made = is_vec<Input> || std::is_pointer_v<argument>
                                            ? 0
                                            : made_with<choose<is_opt<Input>, operand, argument>>;

  template <std::size_t At = 0, class T = mp::mp_at_c<taken, At>>
  static constexpr argument get(typename Axis::parameter& x) {
    if constexpr (At != sizeof...(Rest) + 1) {
      if (Axis::index(x) != first_position<T, typename Axis::list>) return get<At + 1>(x);
    }
    auto&& held = Axis::template get<T>(static_cast<source_t<Input, Axis>>(x));
    if constexpr (is_opt<Input> && (!keeps || std::is_pointer_v<T>)) {
      const auto* const address = address_if_present<operand>(held);
      if constexpr (keeps) {
        return address != nullptr ? argument(*address) : std::nullopt;
      } else {
        return address;
      }
    } else {
      return static_cast<argument>(static_cast<decltype(held)>(held));
    }
  }
};

/// Under `best_of`, a row also serves the earlier placements that derive from its own.
template <class Input, class Axis, class T>
concept lends_to =
    ranked_axis<Axis> && std::is_base_of_v<Input, T> &&
    mp::mp_contains<typename Axis::list, Input>::value &&
    first_position<T, typename Axis::list> < first_position<Input, typename Axis::list>;

/// The relation of each type of an axis to an input.
template <class Input, class Axis, class List = typename Axis::list>
struct related;
template <class Input, class Axis, class... T>
struct related<Input, Axis, mp::mp_list<T...>> {
  // The general rule would instantiate a variable for each pair of types.
  static constexpr relation each[] = {
      __is_same(Input, row_type_t<T>) ? relation::same : relation::unrelated..., {}};
};
template <class Input, class Axis, class... T>
  requires(is_marked<Input> || is_conversion<Input> || ranked_axis<Axis>)
struct related<Input, Axis, mp::mp_list<T...>> {
  static constexpr relation each[] = {lends_to<Input, Axis, T> ? relation::same
                                      : accepts<Input, row_type_t<T>>
                                          ? relation_of<Input, row_type_t<T>>
                                          : relation::unrelated...,
                                      {}};
};

/// The type that an input names is the last one that it accepts, because an absent operand and
/// derived placements come earlier in the list.
constexpr input_place place_among(const relation* each, std::size_t length, input_form form,
                                  bool is_unopened) {
  input_place found{form, is_unopened, makes_nothing, -1, 0, each};
  for (std::size_t index = 0; index != length && !is_unopened; ++index) {
    if (each[index] != relation::unrelated) found.own = static_cast<int>(index), ++found.count;
  }
  return found;
}

template <class Input, class Axis>
inline constexpr input_place bare_place = place_among(
    related<Input, Axis>::each, length_of<Axis>, form_of<Input>::value, !requires {
      typename Axis::kerntab_fixed;
    } && accepts<Input, row_type_t<typename Axis::operand>>);

template <class Input, class Axis, class... T, std::size_t... I>
auto taken_types(mp::mp_list<T...> /*list*/, std::index_sequence<I...> /*indexes*/) {
  constexpr input_place found = bare_place<Input, Axis>;
  if constexpr (found.count == 0) {
    return mp::mp_list<>{};
  } else if constexpr (found.count == 1 || ranked_axis<Axis>) {
    return mp::mp_list<mp::mp_at_c<mp::mp_list<T...>, static_cast<std::size_t>(found.own)>>{};
  } else {
    return joined<keep_if<found.to_each[I] != relation::unrelated, T>...>{};
  }
}

template <class Input, class Axis>
struct place : getter<Input, Axis,
                      decltype(taken_types<Input, Axis>(
                          typename Axis::list{}, std::make_index_sequence<length_of<Axis>>{}))> {
  using parameter = typename Axis::parameter;
  static constexpr bool is_reachable =
      bare_place<Input, Axis>.count != 0 || bare_place<Input, Axis>.is_unopened;
  static constexpr bool is_number = has_numbers<typename place::argument>;
  static constexpr bool is_plain =
      !is_marked<Input> && !is_guarded<Input> &&
      (!is_conversion<Input> ||
       __is_same(converted<std::remove_cvref_t<typename place::argument>>, Input));

  KERNTAB_DETAIL_PER_LIBRARY static constexpr input_place data = {
      form_of<Input>::value,       bare_place<Input, Axis>.is_unopened, place::made,
      bare_place<Input, Axis>.own, bare_place<Input, Axis>.count,       related<Input, Axis>::each};
};

}  // namespace kerntab::detail
