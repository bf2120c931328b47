#pragma once

/// Note: how `dispatch` finds its rows.
///
/// It goes through the op's rows, and not through the combinations of types, which may be far more.
/// Each row says which cells it takes. Only when two rows want one cell is the typed lookup asked.

#include <cstddef>
#include <kerntab/dispatch/detail/layout.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/lookup.hpp>
#include <type_traits>

namespace kerntab::detail {

template <class Session, class Op>
using rows_of_op =
    mp::mp_apply<joined,
                 mp::mp_transform<rows_in, tables_for<Op, tables_of_t<typename Session::kernels>>>>;

template <class Rows>
inline constexpr bool some_row_changes = false;
template <class... Rows>
inline constexpr bool some_row_changes<mp::mp_list<Rows...>> =
    any_of<changes_an_input<typename Rows::inputs>...>;

template <class Rows, class Attributes, class Axes>
struct all_routes;
template <class... Rows, class Attributes, class Axes>
struct all_routes<mp::mp_list<Rows...>, Attributes, Axes> {
  using type = joined<typename routes_to<typename Rows::placement, Attributes,
                                         typename Rows::inputs, Axes>::template type<Rows>...>;
};

/// `Axis`, or the argument as it is if no row takes any of its types as the input at `Position`.
template <class Axis, class Position, class... Rows>
using opened_if_taken = choose<
    any_of<!mp::mp_empty<typename picks_for<
        mp::mp_eval_or<void, mp::mp_at, typename Rows::inputs, Position>, Axis>::type>::value...>,
    Axis, fixed_axis<typename Axis::parameter>>;

/// The `axes` of a call and all its `routes`. `Leading` are the axes before the inputs.
template <class Rows, class Attributes, class Leading, class Inputs,
          class Routes = typename all_routes<Rows, Attributes, joined<Leading, Inputs>>::type,
          class Positions = mp::mp_iota<mp::mp_size<Inputs>>>
struct routing {
  using axes = joined<Leading, Inputs>;
  using routes = Routes;
};
/// With no route at all, the rows may want some operand whole, such as a tensor to write into.
template <class... Rows, class Attributes, class Leading, class... Inputs, class... Positions>
struct routing<mp::mp_list<Rows...>, Attributes, Leading, mp::mp_list<Inputs...>, mp::mp_list<>,
               mp::mp_list<Positions...>> {
  template <class Axis, class Position>
  using tried = opened_if_taken<Axis, Position, Rows...>;
  using axes = mp::mp_push_back<Leading, tried<Inputs, Positions>...>;
  using routes = typename all_routes<mp::mp_list<Rows...>, Attributes, axes>::type;
};

template <class Routes>
struct unzipped;
template <class... Rows, class... Combinations>
struct unzipped<mp::mp_list<route<Rows, Combinations>...>> {
  using outputs = mp::mp_list<typename Rows::output...>;
  using combinations = mp::mp_list<Combinations...>;
};

/// What the typed call finds at these types. `Result` chooses among rows that differ in output.
template <class Session, class Op, class Result, class Placement, class... X>
auto look_up_typed(mp::mp_list<X...> /*inputs*/) {
  using index = session_index<Session&, Op>;
  if constexpr (!has_kernel<Session, Op, Placement, X...> &&
                has_kernel_as<Session, Op, Result, Placement, X...>) {
    return std::type_identity<find_as<index, Result, Placement, X...>>{};
  } else {
    return std::type_identity<find_any<index, Placement, X...>>{};
  }
}

template <class Session, class Op, class Result, class Types>
using found_at = typename decltype(look_up_typed<Session, Op, Result, mp::mp_front<Types>>(
    mp::mp_drop_c<Types, 1 + mp::mp_size<attributes_t<Op>>::value>{}))::type;

template <class Found>
using row_found = typename Found::row;
template <class Found>
using clash_found = typename Found::clash;

/// Keeps, of the routes to one cell, the one whose row the typed call takes. `clash` is the error
/// for a cell at which that call is ambiguous, or else a complete type.
template <class Session, class Op, class Result, class Routes, bool HasRivals>
struct settled {
  using routes = Routes;
  using clash = char;
};
template <class Session, class Op, class Result, class... Rows, class... Combinations>
struct settled<Session, Op, Result, mp::mp_list<route<Rows, Combinations>...>, true> {
  using routes = joined<keep_if<
      __is_same(Rows, mp::mp_eval_or<void, row_found,
                                     found_at<Session, Op, Result, typename Combinations::types>>),
      route<Rows, Combinations>>...>;
  using clash =
      first_error<mp::mp_eval_or<void, clash_found,
                                 found_at<Session, Op, Result, typename Combinations::types>>...>;
};

template <class Routes, class Axes>
using layout_for = cell_layout<typename unzipped<Routes>::combinations, Axes>;

/// The `routes` of a call whose arguments are these axes, with their `layout`.
template <class Session, class Op, class Result, class Leading, class Inputs,
          class All = routing<rows_of_op<Session, Op>, attributes_t<Op>, Leading, Inputs>>
struct plan : settled<Session, Op, Result, typename All::routes,
                      layout_for<typename All::routes, typename All::axes>::table.has_rivals> {
  using axes = typename All::axes;
  using layout = layout_for<typename plan::routes, axes>;
};

template <class T>
using read_only = const T&;

template <class Placement>
using where_axis = placement_axis<axis_for<read_only<Placement>>>;

template <class Attribute, class X>
using attribute_axis =
    choose<std::is_convertible_v<X, const Attribute&>, fixed_axis<read_only<Attribute>>,
           axis_for<const std::remove_reference_t<X>&>>;

/// An lvalue is const unless some row changes an input, so that callers share their code.
template <class Session, class Op, class X>
using input_axis =
    axis_for<choose<some_row_changes<rows_of_op<Session, Op>>, X&&, const_or_moved_t<X>>>;

}  // namespace kerntab::detail
