#pragma once

/// One form of call: its types are checked and its rows compiled once, whoever makes it.

#include <cstddef>
#include <kerntab/dispatch/detail/plan.hpp>
#include <kerntab/dispatch/detail/result.hpp>
#include <kerntab/dispatch/detail/switch.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <type_traits>

namespace kerntab::detail {

template <class Op>
inline constexpr op_outline outline_of = {type_name<Op>, mp::mp_size<attributes_t<Op>>::value};

template <class Session, class Op, class Result, class Plan, class Axes = typename Plan::axes>
struct dispatcher;
template <class Session, class Op, class Result, class Plan, class... Axes>
struct dispatcher<Session, Op, Result, Plan, mp::mp_list<Axes...>> {
  /// With `Raises`, a miss is an error, and otherwise an empty result.
  template <bool Raises>
  [[gnu::always_inline]] static constexpr choose<Raises, Result, optional_result<Result>> call(
      Session& session, typename Axes::parameter... x) {
    std::size_t route = 0;
    if (!Plan::layout::find(route, x...)) [[unlikely]] {
      if constexpr (Raises) {
        Plan::layout::miss(outline_of<Op>, static_cast<typename Axes::parameter>(x)...);
      } else {
        return {};
      }
    }
    constexpr auto run =
        routes_switch<Session, Op, Result, typename Plan::routes, typename Plan::axes>::run;
    if constexpr (Raises || std::is_object_v<Result>) {
      return run(session, static_cast<typename Axes::parameter>(x)..., route);
    } else if constexpr (std::is_void_v<Result>) {
      return run(session, static_cast<typename Axes::parameter>(x)..., route), true;
    } else {
      return __builtin_addressof(run(session, static_cast<typename Axes::parameter>(x)..., route));
    }
  }
};

/// Stands in for the table of a call that does not compile, so that its one error has no sequel.
template <class Error = char>
struct no_table {
  static_assert(sizeof(Error) != 0);
  struct anything {
    template <class T>
    operator T() const;
  };
  template <bool Raises, class... X>
  static anything call(X&&... /*arguments*/);
};

template <class Session, class Op, class Result, class Placement, class... Attributes,
          class... Given, class... X>
auto table_for(mp::mp_list<Attributes...> /*attributes*/, mp::mp_list<Given...> /*given*/,
               mp::mp_list<X...> /*inputs*/) {
  using found = plan<Session, Op, Result,
                     mp::mp_list<where_axis<Placement>, attribute_axis<Attributes, Given>...>,
                     mp::mp_list<input_axis<Session, Op, X>...>>;
  if constexpr (!__is_same(typename found::clash, char)) {
    return no_table<typename found::clash>{};
  } else if constexpr (found::layout::routes == 0) {
    return no_table<no_kernel_for<Op, spelled_t<Placement>, shown_t<X>...>>{};
  } else {
    using parts = unzipped<typename found::routes>;
    using result = result_for<Session, Op, Result, few_distinct_t<typename parts::outputs>,
                              typename parts::combinations>;
    if constexpr (!__is_same(typename result::error, char)) {
      return no_table<typename result::error>{};
    } else {
      return dispatcher<Session, Op, typename result::type, found>{};
    }
  }
}

/// The error for the first attribute that the arguments leave out or do not suit, or void.
template <class Op, class Attributes, class... X>
struct attribute_error {
  using type = void;
};
template <class Op, class Next, class... Later>
struct attribute_error<Op, mp::mp_list<Next, Later...>> {
  using type = missing_attribute<Op, Next::name>;
};
template <class Op, class Next, class... Later, class First, class... Rest>
struct attribute_error<Op, mp::mp_list<Next, Later...>, First, Rest...> {
  using picks = typename picks_for<converted<typename Next::type>,
                                   attribute_axis<typename Next::type, First>>::type;
  using type =
      choose<mp::mp_empty<picks>::value, wrong_type_for_attribute<Op, Next::name, shown_t<First>>,
             typename attribute_error<Op, mp::mp_list<Later...>, Rest...>::type>;
};

/// The table for a call whose arguments after the placement are `X...`.
template <class Session, class Op, class Result, class Placement, class... X>
auto table_for() {
  if constexpr (!requires { typename Session::kernels; }) {
    return no_table<call_needs_a_session<Op, Session>>{};
  } else if constexpr (!(can_be_axis<Placement>() && ... &&
                         can_be_axis<std::remove_cvref_t<X>>())) {
    return no_table<>{};
  } else if constexpr (typedef typename attribute_error<Op, attribute_list_t<Op>, X...>::type error;
                       !std::is_void_v<error>) {
    return no_table<error>{};
  } else {
    using count = mp::mp_size<attributes_t<Op>>;
    return table_for<Session, Op, Result, Placement>(attributes_t<Op>{},
                                                     mp::mp_take<mp::mp_list<X...>, count>{},
                                                     mp::mp_drop<mp::mp_list<X...>, count>{});
  }
}

}  // namespace kerntab::detail
