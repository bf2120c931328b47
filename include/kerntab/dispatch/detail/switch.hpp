#pragma once

/// Note: why the rows are the cases of a switch.
///
/// With a table of function pointers each row is a function of its own, which takes several times
/// as long to compile as a small kernel does. A switch is still one jump through a table.

#include <cstddef>
#include <kerntab/dispatch/detail/combination.hpp>
#include <kerntab/table/op.hpp>
#include <utility>

namespace kerntab::detail {

template <class Session, class Op, class Route>
struct case_for;
template <class Session, class Op, class Row, class... Picks>
struct case_for<Session, Op, route<Row, combination<Picks...>>> {
  using at = combination<Picks...>;
  template <class... X>
  using with_inputs = caller_t<Session, Op, Row, X...>;
  using caller = mp::mp_apply<with_inputs, mp::mp_drop_c<mp::mp_list<typename Picks::given...>,
                                                         1 + mp::mp_size<attributes_t<Op>>::value>>;
};

inline constexpr std::size_t cases_in_switch = 128;

/// The same number. g++ tests the range of a switch only when it knows that the test cannot fail.
[[gnu::always_inline]] constexpr std::size_t unbounded(std::size_t number) {
#if defined(__GNUC__) && !defined(__clang__)
  if (!std::is_constant_evaluated()) asm("" : "+r"(number));
#endif
  return number;
}

// The cases are separate parameters, since g++ takes too long to index a pack. They count in octal.
// clang-format off
#define KERNTAB_DETAIL_8(M, n) M(n##0) M(n##1) M(n##2) M(n##3) M(n##4) M(n##5) M(n##6) M(n##7)
#define KERNTAB_DETAIL_32(M, n, a, b, c, d) \
  KERNTAB_DETAIL_8(M, n##a) KERNTAB_DETAIL_8(M, n##b) KERNTAB_DETAIL_8(M, n##c) KERNTAB_DETAIL_8(M, n##d)
#define KERNTAB_DETAIL_64(M, n) KERNTAB_DETAIL_32(M, n, 0, 1, 2, 3) KERNTAB_DETAIL_32(M, n, 4, 5, 6, 7)
#define KERNTAB_DETAIL_CASE_PARAMETER(n) , class Case##n = void
#define KERNTAB_DETAIL_CASE(n)                                                   \
  case n:                                                                        \
    if constexpr (!__is_same(Case##n, void)) {                                   \
      return static_cast<Result>(typename Case##n::caller{}(                     \
          session, pick_at<typename Case##n::at, I>::get(x)...));                \
    } else {                                                                     \
      __builtin_unreachable();                                                   \
    }

// A switch that has one caller belongs in it. g++ sees that unasked, and clang if it is local.
#ifdef __clang__
#define KERNTAB_DETAIL_INLINE_IF_ALONE [[clang::internal_linkage]]
#else
#define KERNTAB_DETAIL_INLINE_IF_ALONE
#endif

template <class Session, class Result, class Positions, class... Parameters>
struct switch_over;
template <class Session, class Result, std::size_t... I, class... Parameters>
struct switch_over<Session, Result, std::index_sequence<I...>, Parameters...> {
  template <int = 0 KERNTAB_DETAIL_64(KERNTAB_DETAIL_CASE_PARAMETER, 00) KERNTAB_DETAIL_64(KERNTAB_DETAIL_CASE_PARAMETER, 01)>
  KERNTAB_DETAIL_INLINE_IF_ALONE static constexpr Result run(Session& session, Parameters... x, std::size_t number) {
    switch (unbounded(number)) {
      KERNTAB_DETAIL_64(KERNTAB_DETAIL_CASE, 00)
      KERNTAB_DETAIL_64(KERNTAB_DETAIL_CASE, 01)
      default: __builtin_unreachable();
    }
  }
};

#undef KERNTAB_DETAIL_INLINE_IF_ALONE
#undef KERNTAB_DETAIL_8
#undef KERNTAB_DETAIL_32
#undef KERNTAB_DETAIL_64
#undef KERNTAB_DETAIL_CASE_PARAMETER
#undef KERNTAB_DETAIL_CASE
// clang-format on

/// `run` calls the route of a number.
template <class Session, class Op, class Result, class Routes, class Axes>
struct routes_switch;
template <class Session, class Op, class Result, class... Routes, class... Axes>
  requires(sizeof...(Routes) <= cases_in_switch)
struct routes_switch<Session, Op, Result, mp::mp_list<Routes...>, mp::mp_list<Axes...>> {
  static constexpr auto run =
      switch_over<Session, Result, std::index_sequence_for<Axes...>,
                  typename Axes::parameter...>::template run<0, case_for<Session, Op, Routes>...>;
};

/// `mp_take` without its recursion, which passes the compilers' depth limit on long lists.
template <class List, std::size_t Count,
          class Positions = std::make_index_sequence<mp::mp_size<List>::value>>
struct first_items;
template <class... T, std::size_t Count, std::size_t... I>
struct first_items<mp::mp_list<T...>, Count, std::index_sequence<I...>> {
  using type = joined<keep_if<(I < Count), T>...>;
};

/// Cuts a list into pieces that fit a switch. It halves, so that no item is copied often.
template <class List, std::size_t Pieces = (mp::mp_size<List>::value - 1) / cases_in_switch + 1>
struct in_pieces {
  static constexpr std::size_t cut = Pieces / 2 * cases_in_switch;
  using type = joined<typename in_pieces<typename first_items<List, cut>::type>::type,
                      typename in_pieces<mp::mp_drop_c<List, cut>>::type>;
};
template <class List>
struct in_pieces<List, 1> {
  using type = mp::mp_list<List>;
};

template <class Session, class Op, class Result, class Pieces, class Axes>
struct switch_of_switches;
template <class Session, class Op, class Result, class... Pieces, class... Axes>
struct switch_of_switches<Session, Op, Result, mp::mp_list<Pieces...>, mp::mp_list<Axes...>> {
  using piece = Result (*)(Session&, typename Axes::parameter..., std::size_t);
  KERNTAB_DETAIL_PER_LIBRARY static constexpr piece pieces[sizeof...(Pieces)] = {
      routes_switch<Session, Op, Result, Pieces, mp::mp_list<Axes...>>::run...};

  static constexpr Result run(Session& session, typename Axes::parameter... x, std::size_t number) {
    return pieces[number / cases_in_switch](session, static_cast<typename Axes::parameter>(x)...,
                                            number % cases_in_switch);
  }
};

/// The time to compile one function grows faster than its size, so many routes get several.
template <class Session, class Op, class Result, class Routes, class Axes>
struct routes_switch
    : switch_of_switches<Session, Op, Result, typename in_pieces<Routes>::type, Axes> {};

}  // namespace kerntab::detail
