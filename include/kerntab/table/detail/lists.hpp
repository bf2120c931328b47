#pragma once

// A class that each row or call instantiates should have few member aliases. g++ searches all the
// aliases of a type to find its const form, and all the dependent uses of an alias template, so
// their cost grows with the square of the rows.

/// List operations that stay cheap, and within the compilers' limits, on thousands of types.

#include <boost/mp11/algorithm.hpp>
#include <cstddef>
#include <utility>

namespace kerntab::detail {

namespace mp = boost::mp11;

/// `std::conditional_t` without one class instantiation per use.
template <bool Condition>
struct choice {
  template <class Then, class Else>
  using type = Then;
};
template <>
struct choice<false> {
  template <class Then, class Else>
  using type = Else;
};
template <bool Condition, class Then, class Else>
using choose = typename choice<Condition>::template type<Then, Else>;

template <bool Condition, class T>
using keep_if = choose<Condition, mp::mp_list<T>, mp::mp_list<>>;

/// `mp_append` matches 11 or 111 lists, however few it is given. Steps of 4 and of 12 are quicker
/// to compile, up to a few hundred lists.
template <class... Lists>
struct joining {
  using type = mp::mp_append<mp::mp_list<>, Lists...>;
};
template <>
struct joining<> {
  using type = mp::mp_list<>;
};
template <class... A>
struct joining<mp::mp_list<A...>> {
  using type = mp::mp_list<A...>;
};
template <class... A, class... B>
struct joining<mp::mp_list<A...>, mp::mp_list<B...>> {
  using type = mp::mp_list<A..., B...>;
};
template <class... A, class... B, class... C>
struct joining<mp::mp_list<A...>, mp::mp_list<B...>, mp::mp_list<C...>> {
  using type = mp::mp_list<A..., B..., C...>;
};
template <class... A, class... B, class... C, class... D, class... Rest>
  requires(sizeof...(Rest) < 8)
struct joining<mp::mp_list<A...>, mp::mp_list<B...>, mp::mp_list<C...>, mp::mp_list<D...>, Rest...>
    : joining<mp::mp_list<A..., B..., C..., D...>, Rest...> {};
template <class... A, class... B, class... C, class... D, class... E, class... F, class... G,
          class... H, class... I, class... J, class... K, class... L, class... Rest>
  requires(sizeof...(Rest) < 256)
struct joining<mp::mp_list<A...>, mp::mp_list<B...>, mp::mp_list<C...>, mp::mp_list<D...>,
               mp::mp_list<E...>, mp::mp_list<F...>, mp::mp_list<G...>, mp::mp_list<H...>,
               mp::mp_list<I...>, mp::mp_list<J...>, mp::mp_list<K...>, mp::mp_list<L...>, Rest...>
    : joining<mp::mp_list<A..., B..., C..., D..., E..., F..., G..., H..., I..., J..., K..., L...>,
              Rest...> {};

template <class... Lists>
using joined = typename joining<Lists...>::type;

template <bool... Flags>
struct flags;

/// Not a fold, which clang caps at 256 operands.
template <bool... Flags>
inline constexpr bool any_of = !__is_same(flags<Flags...>, flags<(Flags && !Flags)...>);

/// Where `T` first is in a list that has it.
template <class T, class List>
inline constexpr std::size_t first_position = 0;
template <class T, class... Items>
inline constexpr std::size_t first_position<T, mp::mp_list<Items...>> = [] {
  constexpr bool same[] = {__is_same(T, Items)...};
  std::size_t position = 0;
  while (!same[position]) ++position;
  return position;
}();

template <class... Bases>
struct inherit : Bases... {};

template <class... T>
struct marker {};
template <std::size_t Position, class T>
struct numbered : marker<T> {};

/// Empty bases share one byte unless two of them have the same type, so the size of a class tells
/// whether its markers repeat.
template <class Markers>
concept all_distinct = sizeof(Markers) == 1;

template <class List, class Positions = std::make_index_sequence<mp::mp_size<List>::value>>
struct markers;
template <class... T, std::size_t... I>
struct markers<mp::mp_list<T...>, std::index_sequence<I...>> {
  using type = inherit<numbered<I, T>...>;
};

/// A class that derives from `marker<T>` for each `T` of a list.
template <class List>
using markers_t = typename markers<List>::type;

/// The items of `List` whose key, in `Keys`, no earlier one has. It is `mp_unique` without the
/// recursion, which passes the compilers' depth limit on long lists.
template <class List, class Keys = List,
          class Positions = std::make_index_sequence<mp::mp_size<List>::value>>
struct first_occurrences;
template <class... T, class... Keys, std::size_t... I>
struct first_occurrences<mp::mp_list<T...>, mp::mp_list<Keys...>, std::index_sequence<I...>> {
  using type = joined<keep_if<first_position<Keys, mp::mp_list<Keys...>> == I, T>...>;
};
template <class... T, class... Keys, std::size_t... I>
  requires all_distinct<markers_t<mp::mp_list<Keys...>>>
struct first_occurrences<mp::mp_list<T...>, mp::mp_list<Keys...>, std::index_sequence<I...>> {
  using type = mp::mp_list<T...>;
};

template <class List>
using distinct_t = typename first_occurrences<List>::type;

/// The same for a long list with few different types, in one pass for each of those.
template <class List>
struct few_distinct {
  using type = mp::mp_list<>;
};
template <class First, class... Rest>
struct few_distinct<mp::mp_list<First, Rest...>> {
  using type = mp::mp_push_front<
      typename few_distinct<joined<keep_if<!__is_same(Rest, First), Rest>...>>::type, First>;
};
template <class List>
using few_distinct_t = typename few_distinct<List>::type;

template <class List>
concept has_repeats = !all_distinct<markers_t<List>>;

}  // namespace kerntab::detail
