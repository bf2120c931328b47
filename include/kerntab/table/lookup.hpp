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

/// What runs a row in a session, when a plain call of its kernel will not do.
template <class Session, class Op, class Row>
using runner_t = typename std::remove_reference_t<Session>::template runner<Op, Row>;

/// Those of `Rows` that take a call. `Signature` is the wanted output, or `any_output`, and the
/// arguments.
template <class Placement, class Signature, class Rows>
struct matching;
template <class Placement, class Signature, class... P, class... Signatures, kind... Kinds,
          class... Kernels>
struct matching<Placement, Signature, mp::mp_list<row<P, Signatures, Kinds, Kernels>...>> {
  using type = joined<keep_if<__is_same(P, Placement) && signature_accepts<Signatures, Signature>,
                              row<P, Signatures, Kinds, Kernels>>...>;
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

/// A row that names the very types of the call wins over one that takes them as `mut`, `opt` or
/// `vec`, and `.as<T&>` prefers a reference.
template <class Signature, class Row>
inline constexpr bool is_exact = false;
template <class Wanted, class... X, class Row>
inline constexpr bool is_exact<Wanted(X...), Row> =
    std::is_reference_v<Wanted> ? __is_same(typename Row::output, Wanted)
                                : __is_same(typename Row::inputs, mp::mp_list<X...>);

template <class Signature, class... Rows>
using exact_rows = joined<keep_if<is_exact<Signature, Rows>, Rows>...>;

template <class Op, class Tables, class Placement, class Signature, class Matches>
struct lookup_result;

template <class Op, class Tables, class Placement, class Wanted, class... X, class Row>
struct lookup_result<Op, Tables, Placement, Wanted(X...), mp::mp_list<Row>> {
  using row = Row;
  using output = typename Row::output;
  template <class Session, class... Given>
  static constexpr bool is_noexcept =
      runner_t<Session, Op, Row>::template is_noexcept<std::remove_reference_t<Session>,
                                                       Given...>();
};

template <class Op, class... Tables, class Placement, class Wanted, class... X>
struct lookup_result<Op, mp::mp_list<Tables...>, Placement, Wanted(X...), mp::mp_list<>> {
  using miss = typename lookup_error<no_kernel_for, Op, Placement, Wanted(X...)>::type;

  /// Apart, since a question such as `has_kernel` needs no reasons.
  struct failure {
    using type =
        mp::mp_front<joined<reasons_for<Tables, Placement(X...), miss>..., mp::mp_list<miss>>>;
  };
};

template <class Op, class Tables, class Placement, class Wanted, class... X, class... Rows>
struct lookup_result<Op, Tables, Placement, Wanted(X...), mp::mp_list<Rows...>>
    : choose<mp::mp_size<exact_rows<Wanted(X...), Rows...>>::value == 1,
             lookup_result<Op, Tables, Placement, Wanted(X...), exact_rows<Wanted(X...), Rows...>>,
             ambiguity<Op, Placement, Wanted(X...), Rows...>> {};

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
