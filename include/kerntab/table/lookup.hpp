#pragma once

#include <boost/mp11/algorithm.hpp>
#include <cstddef>
#include <kerntab/table/detail/index.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/registry.hpp>
#include <kerntab/table/structure.hpp>
#include <kerntab/table/type_name.hpp>
#include <type_traits>

namespace kerntab {
namespace detail {

/// Stands for the output in a call without `.as<>`.
struct any_output;

template <class Input, class Argument>
inline constexpr bool accepts = std::is_same_v<Input, Argument>;
template <class T, contiguous Argument>
inline constexpr bool accepts<vec<T>, Argument> = std::is_same_v<T, row_type_t<item_t<Argument>>>;

template <class RowSignature, class CallSignature>
inline constexpr bool signature_accepts = false;
template <class Output, class... Inputs, class Wanted, class... Arguments>
  requires(sizeof...(Inputs) == sizeof...(Arguments))
inline constexpr bool signature_accepts<Output(Inputs...), Wanted(Arguments...)> =
    (std::is_same_v<Wanted, any_output> || std::is_same_v<Wanted, Output>) &&
    (accepts<Inputs, Arguments> && ...);

/// What a diagnostic prints for an argument.
template <class Argument>
struct shown : spelled<row_type_t<Argument>> {};
template <class Argument>
using shown_t = typename shown<Argument>::type;
template <contiguous Argument>
  requires has_name_tag<row_type_t<item_t<Argument>>>
struct shown<Argument> : spelled<vec<row_type_t<item_t<Argument>>>> {};
template <class Output, class... Arguments>
struct shown<Output(Arguments...)> {
  using type = shown_t<Output>(shown_t<Arguments>...);
};

template <class Op, class Placement, class Signature, class Matches>
struct verdict {
  using miss = no_kernel_for<Op, spelled_t<Placement>, shown_t<Signature>>;
};
template <class Op, class Placement, class Signature, class Row>
struct verdict<Op, Placement, Signature, mp::mp_list<Row>> {
  using row = Row;
};
template <class Op, class Placement, class... Inputs, class First, class Second, class... Rest>
struct verdict<Op, Placement, any_output(Inputs...), mp::mp_list<First, Second, Rest...>> {
  using ambiguity = ambiguous_output_use_as<Op, spelled_t<Placement>, shown_t<Inputs>...>;
};

/// The slow path, for what the index cannot answer: a container passed to a variadic input, rows
/// that differ only in output, and a miss.
template <class Op, class Rows, class Placement, class Signature>
struct scan;
template <class Op, class... Rows, class Placement, class Signature>
struct scan<Op, mp::mp_list<Rows...>, Placement, Signature>
    : verdict<Op, Placement, Signature,
              mp::mp_append<mp::mp_list<>,
                            keep_if<__is_same(typename Rows::placement, Placement) &&
                                        signature_accepts<typename Rows::signature, Signature>,
                                    Rows>...>> {};

/// The rows that a session has for one op. Passing `entries*` prefers a matching base to `void*`.
template <class Session, class Op>
struct session_index {
  using rows = rows_of<typename std::remove_reference_t<Session>::kernels, Op>;
  using entries = typename row_index<Op, rows>::type;

  template <class P, class Signature, class Kernel, class Row, std::size_t Position>
  static entry<P, Signature, Kernel, Row, Position> find(
      entry<P, Signature, Kernel, Row, Position>*);
  template <class P, class Signature>
  static scan<Op, rows, P, Signature> find(void*);

  template <class P, class... Inputs>
  struct any {
    template <class Output, class Kernel, class Row, std::size_t Position>
    static entry<P, Output(Inputs...), Kernel, Row, Position> find(
        entry<P, Output(Inputs...), Kernel, Row, Position>*);
    static scan<Op, rows, P, any_output(Inputs...)> find(void*);

    using type = decltype(find(static_cast<entries*>(nullptr)));
  };
};

// Both have the member `row` when exactly one row matches. See "how a row is found".

template <class Index, class Output, class Placement, class... Arguments>
using find_as =
    decltype(Index::template find<Placement, row_type_t<Output>(row_type_t<Arguments>...)>(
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
