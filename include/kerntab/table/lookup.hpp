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

/// One lookup: `Signature` is the wanted output, or `any_output`, and the arguments.
template <class Op, class Tables, class Placement, class Signature>
struct query;
template <class Op, class... Tables, class Placement, class Wanted, class... Arguments>
struct query<Op, mp::mp_list<Tables...>, Placement, Wanted(Arguments...)> {
  using op = Op;
  using call = Placement(Arguments...);
  using candidates = joined<rows_for<Tables, call>...>;

  template <class... Rows>
  using matching =
      joined<keep_if<__is_same(typename Rows::placement, Placement) &&
                         signature_accepts<typename Rows::signature, Wanted(Arguments...)>,
                     Rows>...>;

  /// A row that names the very types of the call wins over one that takes them as `mut`, `opt` or
  /// `vec`, and
  /// `.as<T&>` prefers a reference.
  template <class... Rows>
  using exact = joined<keep_if<std::is_reference_v<Wanted>
                                   ? __is_same(typename Rows::output, Wanted)
                                   : __is_same(typename Rows::inputs, mp::mp_list<Arguments...>),
                               Rows>...>;

  template <template <class, class, class...> class Error>
  using error =
      choose<__is_same(Wanted, any_output), Error<Op, spelled_t<Placement>, shown_t<Arguments>...>,
             Error<Op, spelled_t<Placement>, shown_t<Wanted(Arguments...)>>>;

  template <class Miss>
  using reasons = joined<reasons_for<Tables, call, Miss>...>;
};

template <class Query, class Matches>
struct lookup_result;

template <class Query, class Row>
struct lookup_result<Query, mp::mp_list<Row>> {
  using row = Row;
  using output = typename Row::output;
  template <class Session, class Op, class... X>
  static constexpr bool is_noexcept =
      runner_t<Session, Op, Row>::template is_noexcept<std::remove_reference_t<Session>, X...>();
};

template <class Query>
struct lookup_result<Query, mp::mp_list<>> {
  using miss = typename Query::template error<no_kernel_for>;

  /// Apart, since a question such as `has_kernel` needs no reasons.
  struct failure {
    using type = mp::mp_front<mp::mp_push_back<typename Query::template reasons<miss>, miss>>;
  };
};

template <class Query, class... Rows>
struct ambiguity {
  using clash = choose<has_repeats<mp::mp_list<typename Rows::output...>>,
                       typename Query::template error<ambiguous_inputs_for>,
                       typename Query::template error<ambiguous_output_use_as>>;
  using failure = std::type_identity<clash>;
};

template <class Query, class... Rows>
struct lookup_result<Query, mp::mp_list<Rows...>>
    : choose<mp::mp_size<typename Query::template exact<Rows...>>::value == 1,
             lookup_result<Query, typename Query::template exact<Rows...>>,
             ambiguity<Query, Rows...>> {};

template <class Query, class... Rows>
  requires has_repeats<mp::mp_list<identity_of<Rows>...>>
struct lookup_result<Query, mp::mp_list<Rows...>> {
  using clash = typename first_duplicate<typename Query::op, Rows...>::type;
  using failure = std::type_identity<clash>;
};

template <class Query>
using lookup_among =
    lookup_result<Query, mp::mp_apply<Query::template matching, typename Query::candidates>>;

template <class Op, class Tables, class Placement, class Signature>
struct scan : lookup_among<query<Op, Tables, Placement, Signature>> {};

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
