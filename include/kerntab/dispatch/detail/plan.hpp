#pragma once

/// Which rows a form of call can reach. Everything but `plan` depends only on their signatures, so
/// ops of one shape share it, and nothing here instantiates a class for each row of each op.

#include <cstddef>
#include <kerntab/dispatch/detail/lookup_table.hpp>
#include <kerntab/dispatch/detail/place.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/lookup.hpp>
#include <type_traits>

namespace kerntab::detail {

template <class Session, class Op>
using rows_of_op =
    mp::mp_apply<joined,
                 mp::mp_transform<rows_in, tables_for<Op, tables_of_t<typename Session::kernels>>>>;

/// Whether anything stands between a call and its kernel, such as a check of narrowing.
enum class passing : unsigned char { by_caller, unless_narrowed, directly };

/// How a row gets its arguments. `Getters` is as in a `route`.
template <passing Passing, class Getters>
struct places;

/// All that the rows of a call share: its session, the op's attributes, and the result that it
/// names.
template <class Session, class Attributes, class Result, class Axes>
struct call_form;

/// A family's thunk calls the hook directly. Reference outputs and final sessions go through
/// `caller_t`, which checks the hook.
template <class Session, class Output>
inline constexpr bool hook_suits_lines =
    !Session::template kerntab_has_hook<Session> ||
    (!std::is_reference_v<Output> && !std::is_final_v<Session>);

template <class Session, class P, class Output, bool GivesResult, class Inputs, class... Axes>
struct places_for;
template <class Session, class P, class Output, bool GivesResult, class... Inputs, class... Axes>
struct places_for<Session, P, Output, GivesResult, mp::mp_list<Inputs...>, Axes...> {
  KERNTAB_DETAIL_PER_LIBRARY static constexpr const input_place* on_axes[] = {
      &place<Inputs, Axes>::data...};
  static constexpr row_places data = {
      (place<Inputs, Axes>::is_reachable && ...) ? on_axes : nullptr, GivesResult};
  using type =
      places<!Session::template calls_directly<Session, P> || !hook_suits_lines<Session, Output> ||
                     !(place<Inputs, Axes>::is_plain && ...)
                 ? passing::by_caller
             : (place<Inputs, Axes>::is_number || ...) ? passing::unless_narrowed
                                                       : passing::directly,
             Output (*)(place<Inputs, Axes>*...)>;
};

template <class Form, class Placement, class Signature>
struct signature_on {
  static constexpr row_places data = {};
  using type = void;
};
template <class Session, class... A, class Result, class... Axes, class P, class Output,
          class... Inputs>
  requires(1 + sizeof...(A) + sizeof...(Inputs) == sizeof...(Axes))
struct signature_on<call_form<Session, mp::mp_list<A...>, Result, mp::mp_list<Axes...>>, P,
                    Output(Inputs...)>
    : places_for<Session, P, Output,
                 __is_same(Output, Result) || __is_same(Output, row_type_t<Result>),
                 mp::mp_list<P, converted<A>..., Inputs...>, Axes...> {};

template <class Form, class Placements, class Signatures>
struct signatures_on;
template <class Form, class... P, class... Signatures>
struct signatures_on<Form, mp::mp_list<P...>, mp::mp_list<Signatures...>> {
  static constexpr std::size_t size = sizeof...(P);
  KERNTAB_DETAIL_PER_LIBRARY static constexpr row_places data[size + 1] = {
      signature_on<Form, P, Signatures>::data...};
  using type = mp::mp_list<typename signature_on<Form, P, Signatures>::type...>;
};

/// The items of a list that stand for the rows that have a route.
template <class Lookup, class List, bool All = Lookup::plan.routes == mp::mp_size<List>::value,
          class Positions = std::make_index_sequence<mp::mp_size<List>::value>>
struct with_routes {
  using type = List;
};
template <class Lookup, class... T, std::size_t... I>
struct with_routes<Lookup, mp::mp_list<T...>, false, std::index_sequence<I...>> {
  using type = joined<keep_if<Lookup::plan.route_of[I] != 0, T>...>;
};

template <class Output, class... Getters>
Output output_in(Output (*)(Getters...));

template <class Places>
struct outputs_in;
template <passing... Passings, class... Getters>
struct outputs_in<mp::mp_list<places<Passings, Getters>...>>
    : few_distinct<mp::mp_list<decltype(detail::output_in(Getters{}))...>> {};

template <class Form, class... P, class... Signatures, kind... Kinds, class... Kernels>
signatures_on<Form, mp::mp_list<P...>, mp::mp_list<Signatures...>> signatures_of(
    mp::mp_list<row<P, Signatures, Kinds, Kernels>...>*);

/// `rows` are those that have a route, in their order, and `places` say how each gets its
/// arguments.
template <class Session, class Op, class Result, class Axes, bool KeepsLosers = false,
          class Rows = rows_of_op<Session, Op>>
struct plan;
template <class Session, class Op, class Result, class... Axes, bool KeepsLosers, class Rows>
struct plan<Session, Op, Result, mp::mp_list<Axes...>, KeepsLosers, Rows> {
  using session = Session;
  using op = Op;
  using signatures = decltype(detail::signatures_of<
                              call_form<Session, attributes_t<Op>, Result, mp::mp_list<Axes...>>>(
      static_cast<Rows*>(nullptr)));
  using lookup = lookup_table<signatures, KeepsLosers, Axes...>;
  using rows = typename with_routes<lookup, Rows>::type;
  using places = typename with_routes<lookup, typename signatures::type>::type;
};

template <class Rows>
inline constexpr bool some_row_changes = false;
template <class... P, class... Signatures, kind... Kinds, class... Kernels>
inline constexpr bool some_row_changes<mp::mp_list<row<P, Signatures, Kinds, Kernels>...>> =
    any_of<changes_an_input<Signatures>...>;

/// An empty class is passed by value, because that needs no register.
template <class T>
using read_only =
    choose<std::is_empty_v<T> && std::is_trivially_copy_constructible_v<T>, T, const T&>;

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
