#pragma once

/// Finds the row of a call.
///
/// `scan` is the slow path, for what the index cannot answer: a family, a `mut`, `opt` or `vec`
/// input, rows that differ only in output, and a miss. Its result has one of the members `row`,
/// `clash` and `miss`. The last two are errors from diagnostics.hpp, and come with `failure::type`,
/// which is the most telling error.

#include <cstddef>
#include <kerntab/table/detail/arguments.hpp>
#include <kerntab/table/detail/index.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/registry.hpp>
#include <kerntab/table/structure.hpp>
#include <kerntab/table/type_name.hpp>
#include <type_traits>

namespace kerntab {
namespace detail {

/// What a diagnostic prints for an argument.
template <class Argument>
struct shown : spelled<row_type_t<Argument>> {};
template <class Argument>
using shown_t = typename shown<Argument>::type;
template <class Argument>  // The first test spares every other argument the costly second.
  requires(std::is_array_v<Argument> || requires(Argument items) { items.data(); }) &&
          contiguous<Argument> && has_name_tag<row_type_t<item_t<Argument>>>
struct shown<Argument> : spelled<vec<row_type_t<item_t<Argument>>>> {};
template <class Output, class... Arguments>
struct shown<Output(Arguments...)> {
  using type = spelled_t<Output>(shown_t<Arguments>...);
};

/// Whether a row has the placement and the wanted output of a call. `.as<T&>` also finds a row that
/// gives a `T`.
template <class Row, class Placement, class Wanted>
concept is_candidate = __is_same(typename Row::placement, Placement) &&
                       (__is_same(Wanted, any_output) || __is_same(Wanted, typename Row::output) ||
                        __is_same(row_type_t<Wanted>, typename Row::output));

/// Those of `Rows` that take a call. `Signature` is the wanted output, or `any_output`, and the
/// arguments.
template <class Placement, class Signature, class Rows>
struct matching;
template <class Placement, class Wanted, class... X, class... Rows>
struct matching<Placement, Wanted(X...), mp::mp_list<Rows...>> {
  template <class Row>
  static constexpr bool takes = requires {
    requires is_candidate<Row, Placement, Wanted>;
    requires rank_of<typename Row::inputs, X...>.takes;
  };
  using all = joined<keep_if<takes<Rows>, Rows>...>;
  template <class... Taking>
  using as_wanted = joined<keep_if<__is_same(typename Taking::output, Wanted), Taking>...>;
  using type =
      choose<mp::mp_empty<mp::mp_apply<as_wanted, all>>::value, all, mp::mp_apply<as_wanted, all>>;
};

template <template <class, class, class...> class Error, class Op, class Placement, class Signature>
struct lookup_error {
  using type = Error<Op, spelled_t<Placement>, shown_t<Signature>>;
};
template <template <class, class, class...> class Error, class Op, class Placement, class... X>
struct lookup_error<Error, Op, Placement, any_output(X...)> {
  using type = Error<Op, spelled_t<Placement>, shown_t<X>...>;
};

template <class Op, class Placement, class Signature, class... Rows>
struct ambiguity {
  using clash =
      typename choose<has_repeats<mp::mp_list<typename Rows::output...>>,
                      lookup_error<ambiguous_inputs_for, Op, Placement, Signature>,
                      lookup_error<ambiguous_output_use_as, Op, Placement, Signature>>::type;
  using failure = std::type_identity<clash>;
};

/// The position of the row that `rank` chooses, or the number of rows if none wins.
template <class... X, class... Rows>
constexpr std::size_t position_of_best(mp::mp_list<Rows...> /*rows*/) {
  best_row<std::size_t> best;
  std::size_t position = 0;
  for (const ranking& one : {rank_of<typename Rows::inputs, X...>...}) best.offer(position++, one);
  return best.has_winner() ? best.row() : position;
}

template <class Op, class Tables, class Placement, class Signature, class Matches>
struct lookup_result;

template <class Op, class Tables, class Placement, class Wanted, class... X, class Row>
struct lookup_result<Op, Tables, Placement, Wanted(X...), mp::mp_list<Row>> {
  using row = Row;
  using output = typename Row::output;
  static constexpr bool changes_inputs = changes_an_input<typename Row::inputs>;
};

template <class Op, class... Tables, class Placement, class Wanted, class... X>
struct lookup_result<Op, mp::mp_list<Tables...>, Placement, Wanted(X...), mp::mp_list<>> {
  using miss = typename lookup_error<no_kernel_for, Op, Placement, Wanted(X...)>::type;

  /// This is a nested class, so that `has_kernel` does not instantiate the diagnostics.
  struct failure {
    using type =
        mp::mp_front<joined<reasons_for<Tables, Placement(X...), miss>..., mp::mp_list<miss>>>;
  };
};

template <class Op, class Tables, class Placement, class Wanted, class... X, class... Rows>
struct lookup_result<Op, Tables, Placement, Wanted(X...), mp::mp_list<Rows...>>
    : mp::mp_at_c<
          mp::mp_list<lookup_result<Op, Tables, Placement, Wanted(X...), mp::mp_list<Rows>>...,
                      ambiguity<Op, Placement, Wanted(X...), Rows...>>,
          position_of_best<X...>(mp::mp_list<Rows...>{})> {};

template <class Op, class Tables, class Placement, class Wanted, class... X, class... Rows>
  requires has_repeats<mp::mp_list<identity_of<Rows>...>>
struct lookup_result<Op, Tables, Placement, Wanted(X...), mp::mp_list<Rows...>> {
  using clash = typename first_duplicate<Op, Rows...>::type;
  using failure = std::type_identity<clash>;
};

template <class Op, class Tables, class Placement, class Signature>
struct scan;
template <class Op, class... Tables, class Placement, class Wanted, class... X>
struct scan<Op, mp::mp_list<Tables...>, Placement, Wanted(X...)>
    : lookup_result<Op, mp::mp_list<Tables...>, Placement, Wanted(X...),
                    typename matching<Placement, Wanted(X...),
                                      joined<rows_for<Tables, Placement(X...)>...>>::type> {};

/// An op with a family has an empty index, so that every call sees all of its tables.
template <class Op, class Tables>
struct eager_index : op_index<Op, Tables> {};
template <class Op, class... Tables>
  requires any_of<(lazy_table<Tables> && !deferred_table<Tables>)...>
struct eager_index<Op, mp::mp_list<Tables...>> {
  using type = inherit<>;
};

/// The rows that a session has for one op. Passing `entries*` prefers a matching base to `void*`.
template <class Session, class Op>
struct session_index {
  using tables = tables_for<Op, tables_of_t<typename std::remove_reference_t<Session>::kernels>>;
  using entries = typename eager_index<Op, tables>::type;

  template <class P, class Signature, class Kernel, class Row, std::size_t Position>
  static entry<P, Signature, Kernel, Row, Position> find(
      entry<P, Signature, Kernel, Row, Position>*);
  template <class P, class Signature>
  static scan<Op, tables, P, Signature> find(void*);

  template <class P, class... Inputs>
  struct any {
    template <class Output, class Kernel, class Row, std::size_t Position>
    static entry<P, Output(Inputs...), Kernel, Row, Position> find(
        entry<P, Output(Inputs...), Kernel, Row, Position>*);
    static scan<Op, tables, P, any_output(Inputs...)> find(void*);

    using type = decltype(find(static_cast<entries*>(nullptr)));
  };
};

template <class Session, class Op>
  requires(!requires { typename std::remove_reference_t<Session>::kernels; })
struct session_index<Session, Op> {
  struct refusal {
    using clash = call_needs_a_session<Op, std::remove_cvref_t<Session>>;
    using failure = std::type_identity<clash>;
    using type = refusal;
  };
  using entries = void;
  template <class P, class Signature>
  static refusal find(void*);
  template <class P, class... Inputs>
  using any = refusal;
};

/// What `.as<Output>` looks for.
template <class Output>
struct wanted : row_type<Output> {};
template <class T>
struct wanted<T&> {
  using type = T&;
};

// Both have the member `row` when exactly one row matches. See "how a row is found".

template <class Index, class Output, class Placement, class... Arguments>
using find_as =
    decltype(Index::template find<Placement,
                                  typename wanted<Output>::type(row_type_t<Arguments>...)>(
        static_cast<typename Index::entries*>(nullptr)));

template <class Index, class Placement, class... Arguments>
using find_any = typename Index::template any<Placement, row_type_t<Arguments>...>::type;

}  // namespace detail

/// True when `op.as<Output>(session, placement, attributes..., inputs...)` has a row.
template <class Session, class Op, class Output, class Placement, class... Inputs>
concept has_kernel_as = requires {
  typename detail::find_as<detail::session_index<Session&, Op>, Output,
                           std::remove_cvref_t<Placement>, Inputs&...>::row;
};

/// True when `op(session, placement, attributes..., inputs...)` has exactly one row.
template <class Session, class Op, class Placement, class... Inputs>
concept has_kernel = requires {
  typename detail::find_any<detail::session_index<Session&, Op>, std::remove_cvref_t<Placement>,
                            Inputs&...>::row;
};

}  // namespace kerntab
