#pragma once

/// Runs the routes to one line of a family. See "one function for all the rows of a line".

#include <cstddef>
#include <kerntab/dispatch/detail/routes.hpp>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

/// A fold is one expression, so it would need a flag for each temporary that has a destructor.
template <class T>
concept needs_no_cleanup =
    std::is_void_v<T> || std::is_trivially_destructible_v<std::remove_reference_t<T>>;

/// `Leading` get the placement and the attributes, in the same way for every row.
template <class... Leading>
struct after_leading {
  using arguments = mp::mp_list<typename Leading::argument...>;

  /// A row's output and the getters of its inputs, or void if the row does not suit a fold.
  template <needs_no_cleanup Output, class... Inputs>
    requires(needs_no_cleanup<typename Leading::argument> && ...) &&
            (needs_no_cleanup<typename Inputs::argument> && ...)
  static mp::mp_list<Output, Inputs...> rest_of(Output (*)(Leading*..., Inputs*...));
  static void rest_of(...);

  template <class Fold, class Session, class... Inputs>
  [[gnu::always_inline]] static constexpr auto run(std::size_t number, Session& session,
                                                   typename Leading::parameter&... leading,
                                                   Inputs&... inputs)
      -> decltype(Fold::run(number, session, Leading::get(leading)..., inputs...)) {
    return Fold::run(number, session, Leading::get(leading)..., inputs...);
  }
};

/// The getters of some rows, as a fold takes them. Ops whose rows take the same types share one.
template <std::size_t Attributes, class First, class... Others>
struct getter_columns;
template <std::size_t Attributes, class Output, class... First, class... Others>
struct getter_columns<Attributes, Output (*)(First*...), Others...> {
  using leading = mp::mp_apply<after_leading, mp::mp_take_c<mp::mp_list<First...>, 1 + Attributes>>;
  using rest = mp::mp_list<decltype(leading::rest_of(static_cast<Output (*)(First*...)>(nullptr))),
                           decltype(leading::rest_of(Others{}))...>;
};

/// `line` is the fold of some rows. There is none unless they are all of one line, with nothing
/// between a call and its kernel.
template <class Session, class Op, class Result, class Rows, class Places>
struct line_fold {};
template <class Session, class Op, class Result, class... P, class... Signatures, kind... Kinds,
          class Line, class... Values, passing... Passings, class... Getters>
  requires may_be_respelled<Line> &&
           (!any_of<(Passings != passing::directly)...> ||
            !any_of<!target<Passings>::template is_kernel<Session, line_kernel<Line, Values>,
                                                          Getters>...>)
struct line_fold<Session, Op, Result,
                 mp::mp_list<row<P, Signatures, Kinds, line_kernel<Line, Values>>...>,
                 mp::mp_list<places<Passings, Getters>...>> {
  static constexpr std::size_t start = 0;
  using columns = getter_columns<mp::mp_size<attributes_t<Op>>::value, Getters...>;
  using leading = typename columns::leading;
  using line =
      typename Line::template kerntab_fold<std::remove_cv_t<Result>, typename leading::arguments,
                                           std::index_sequence_for<Values...>,
                                           mp::mp_list<Values...>, typename columns::rest>;
};

// The line that a kernel is of, or void.
void line_in(const void* kernel);
template <class Line, class Values>
Line line_in(line_kernel<Line, Values>* kernel);

/// Where the rows start that are of the same line as the last.
template <class... P, class... Signatures, kind... Kinds, class... Kernels>
consteval std::size_t start_of_last_line(mp::mp_list<row<P, Signatures, Kinds, Kernels>...>*) {
  using last = decltype(detail::line_in((static_cast<Kernels*>(nullptr), ...)));
  const bool is_last[] = {
      __is_same(decltype(detail::line_in(static_cast<Kernels*>(nullptr))), last)...};
  std::size_t start = sizeof...(Kernels);
  while (start != 0 && is_last[start - 1]) --start;
  return start;
}
template <class Rows>
inline constexpr std::size_t last_line_start =
    detail::start_of_last_line(static_cast<Rows*>(nullptr));

/// The fold of a piece's routes from `start` on. Those before it are of other tables, as under an
/// overlay.
template <class Piece, class Result,
          class Whole = line_fold<typename Piece::session, typename Piece::op, Result,
                                  typename Piece::rows, typename Piece::places>>
struct fold_of
    : line_fold<typename Piece::session, typename Piece::op, Result,
                mp::mp_drop_c<typename Piece::rows, last_line_start<typename Piece::rows>>,
                mp::mp_drop_c<typename Piece::places, last_line_start<typename Piece::rows>>> {
  static constexpr std::size_t start = last_line_start<typename Piece::rows>;
};
template <class Piece, class Result, class Whole>
  requires(Whole::start == 0)
struct fold_of<Piece, Result, Whole> : Whole {};

/// Whether a fold serves most of a piece.
template <class Piece, class Result, class... Parameters>
concept folds =
    (std::is_void_v<Result> || std::is_scalar_v<Result>) &&
    !Piece::session::template kerntab_has_hook<typename Piece::session> &&
    requires(typename Piece::session& session, Parameters&... x) {
      requires 2 * fold_of<Piece, Result>::start < mp::mp_size<typename Piece::places>::value;
      fold_of<Piece, Result>::leading::template run<typename fold_of<Piece, Result>::line>(
          0, session, x...);
    };

}  // namespace kerntab::detail
