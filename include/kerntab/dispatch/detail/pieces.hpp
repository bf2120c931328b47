#pragma once

/// Cuts the routes of a call into pieces, each of which one switch or one fold runs.

#include <cstddef>
#include <kerntab/dispatch/detail/fold.hpp>
#include <kerntab/dispatch/detail/switch.hpp>
#include <utility>

namespace kerntab::detail {

/// `mp_take` without its recursion, which passes the compilers' depth limit on long lists.
template <std::size_t Count, class... T, std::size_t... I>
auto first_items(mp::mp_list<T...>, std::index_sequence<I...>)
    -> joined<keep_if<(I < Count), T>...>;

/// Cuts a list into pieces that fit a switch. It halves, so that no item is copied often.
template <class List, std::size_t Size = mp::mp_size<List>::value,
          bool Fits = Size <= cases_in_switch>
struct in_pieces {
  using type = mp::mp_list<List>;
};
template <class List, std::size_t Size>
struct in_pieces<List, Size, false> {
  static constexpr std::size_t cut =
      (Size + cases_in_switch - 1) / cases_in_switch / 2 * cases_in_switch;
  using first = decltype(detail::first_items<cut>(List{}, std::make_index_sequence<Size>{}));
  using type =
      joined<typename in_pieces<first>::type, typename in_pieces<mp::mp_drop_c<List, cut>>::type>;
};

template <class Session, class Op, class Rows, class Places>
struct mixed_cases;

template <class Session, class Op, class... P, class... Signatures, kind... Kinds, class... Kernels,
          passing... Passings, class... Getters>
struct mixed_cases<Session, Op, mp::mp_list<row<P, Signatures, Kinds, Kernels>...>,
                   mp::mp_list<places<Passings, Getters>...>>
    : cases<sizeof...(P), route<Op,
                                typename target<Passings>::template type<
                                    Session, row<P, Signatures, Kinds, Kernels>, Kernels, Getters>,
                                Getters>...> {};

template <class Session, class Op, class Rows, class Places>
struct cases_of : mixed_cases<Session, Op, Rows, Places> {};

// The usual case needs no test for each row.
template <class Session, class Op, class... P, class... Signatures, kind... Kinds, class Line,
          class... Values, class... Getters>
  requires may_be_respelled<Line>
struct cases_of<Session, Op, mp::mp_list<row<P, Signatures, Kinds, line_kernel<Line, Values>>...>,
                mp::mp_list<places<passing::directly, Getters>...>>
    : cases<sizeof...(P), route<Op, line_kernel<Line, Values>*, Getters>...> {};

/// At most 128 routes of a call. It is named by the call, so that no symbol lists the rows.
template <class Call, std::size_t Number>
struct piece_of {
  using session = typename Call::session;
  using op = typename Call::op;
  using rows = mp::mp_at_c<typename in_pieces<typename Call::rows>::type, Number>;
  using places = mp::mp_at_c<typename in_pieces<typename Call::places>::type, Number>;

  struct all : cases_of<session, op, rows, places> {};
  template <std::size_t Count>
  struct first : cases_of<session, op, mp::mp_take_c<rows, Count>, mp::mp_take_c<places, Count>> {};
};

/// Runs the last routes of a piece by their line's fold, if it has one, and the others by a switch.
template <class Piece, class Result, class Session, class... Parameters>
struct piece_code : one_switch<typename Piece::all, Result, Session, Parameters...> {};

template <class Piece, class Result, class Session, class... Parameters>
  requires folds<Piece, Result, Parameters...>
struct piece_code<Piece, Result, Session, Parameters...> {
  KERNTAB_DETAIL_INLINE_IF_ALONE static constexpr Result run(Session& session, Parameters... x,
                                                             std::size_t number) {
    using fold = fold_of<Piece, Result>;
    if constexpr (fold::start != 0) {
      using before =
          one_switch<typename Piece::template first<fold::start>, Result, Session, Parameters...>;
      // Or clang checks the range again.
      if (number >= mp::mp_size<typename Piece::places>::value) __builtin_unreachable();
      if (number < fold::start) return before::run(session, static_cast<Parameters>(x)..., number);
    }
    return fold::leading::template run<typename fold::line>(unbounded(number - fold::start),
                                                            session, x...);
  }
};

/// `run` calls the route of a number. The time to compile one function grows faster than its size,
/// so many routes get several.
template <class Call, class Result, class Session, class Pieces, class... Parameters>
struct switches;
template <class Call, class Result, class Session, std::size_t... Piece, class... Parameters>
struct switches<Call, Result, Session, std::index_sequence<Piece...>, Parameters...> {
  using function = Result (*)(Session&, Parameters..., std::size_t);
  KERNTAB_DETAIL_PER_LIBRARY static constexpr function all[sizeof...(Piece)] = {
      piece_code<piece_of<Call, Piece>, Result, Session, Parameters...>::run...};

  static constexpr Result run(Session& session, Parameters... x, std::size_t number) {
    return all[number / cases_in_switch](session, static_cast<Parameters>(x)...,
                                         number % cases_in_switch);
  }
};
template <class Call, class Result, class Session, class... Parameters>
struct switches<Call, Result, Session, std::index_sequence<0>, Parameters...>
    : piece_code<piece_of<Call, 0>, Result, Session, Parameters...> {};

/// The code of a struct that derives from a `plan`.
template <class Call, class Result, class... Parameters>
using switch_for =
    switches<Call, Result, typename Call::session,
             std::make_index_sequence<(Call::lookup::plan.routes - 1) / cases_in_switch + 1>,
             Parameters...>;

}  // namespace kerntab::detail
