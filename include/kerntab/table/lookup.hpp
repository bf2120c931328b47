#pragma once

#include <cstddef>
#include <kerntab/table/detail/index.hpp>
#include <kerntab/table/detail/scan.hpp>
#include <kerntab/table/registry.hpp>
#include <kerntab/table/structure.hpp>
#include <type_traits>

namespace kerntab {
namespace detail {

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
