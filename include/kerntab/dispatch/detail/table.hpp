#pragma once

/// One form of call: its types are checked and its rows compiled once, whoever makes it.

#include <cstddef>
#include <kerntab/dispatch/detail/miss.hpp>
#include <kerntab/dispatch/detail/pieces.hpp>
#include <kerntab/dispatch/detail/plan.hpp>
#include <kerntab/dispatch/detail/result.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <type_traits>

namespace kerntab::detail {

template <class Session, class Op, class Wanted, class Result, class Axes>
struct dispatcher;
template <class Session, class Op, class Wanted, class Result, class... Axes>
struct dispatcher<Session, Op, Wanted, Result, mp::mp_list<Axes...>> {
  struct call : plan<Session, Op, Wanted, mp::mp_list<Axes...>> {};
  using lookup = typename call::lookup;
  using errors = misses<lookup, mp::mp_size<attributes_t<Op>>::value, Axes...>;
  using code = switch_for<call, Result, typename Axes::parameter...>;

  [[gnu::always_inline]] static constexpr bool find(std::size_t& route,
                                                    const typename Axes::operand&... x) {
    const std::size_t indexes[] = {Axes::index(x)...};
    return lookup::find(route, indexes, std::index_sequence_for<Axes...>{});
  }

  /// With `Raises`, a miss is an error, and otherwise an empty result.
  template <bool Raises>
  [[gnu::always_inline]] static constexpr choose<Raises, Result, optional_result<Result>> run(
      Session& session, typename Axes::parameter... x) {
    std::size_t route = 0;
    if (!find(route, x...)) [[unlikely]] {
      if constexpr (Raises) {
#ifdef __CUDA_ARCH__  // There a call of a host function is dropped, and some row would run.
        asm volatile("trap;");
#endif
        errors::raise(type_name<Op>, static_cast<typename Axes::parameter>(x)...);
      } else {
        return {};
      }
    }
    if constexpr (Raises || std::is_object_v<Result>) {
      return code::run(session, static_cast<typename Axes::parameter>(x)..., route);
    } else if constexpr (std::is_void_v<Result>) {
      return code::run(session, static_cast<typename Axes::parameter>(x)..., route), true;
    } else {
      return __builtin_addressof(
          code::run(session, static_cast<typename Axes::parameter>(x)..., route));
    }
  }

  static std::string why_not(Session& /*session*/, const typename Axes::operand&... x) {
    std::size_t route = 0;
    return find(route, x...) ? "" : errors::explain(type_name<Op>, x...);
  }
};

/// Stands in for the table of a call that does not compile, so that no other error follows the
/// first.
template <class Error = char>
struct no_table {
  static_assert(sizeof(Error) != 0);
  struct anything {
    template <class T>
    operator T() const;
  };
  template <bool Raises, class... X>
  static anything run(X&&... /*arguments*/);
  static std::string why_not(auto&&... /*arguments*/);
};

/// For a call that can reach no row, as after `only`. That is an error unless it only tries.
template <class Op, class Result, class Miss>
struct no_rows {
  template <bool Raises, class... X>
  static constexpr auto run(X&&... arguments) {
    if constexpr (Raises) {
      return no_table<Miss>::template run<Raises>(arguments...);
    } else {
      return choose<__is_same(Result, common_output), bool, optional_result<Result>>{};
    }
  }
  static std::string why_not(auto&&... /*arguments*/) {
    return join({"no kernel for ", type_name<Op>,
                 ": this session has no row that such a call could reach"});
  }
};

template <class Clash>
struct in_dispatch {
  using type = Clash;
};
template <class Op, class Placement, class... Inputs>
struct in_dispatch<ambiguous_output_use_as<Op, Placement, Inputs...>> {
  using type = ambiguous_output_name_a_result<Op, Placement, Inputs...>;
};

/// What the typed call says of the combination at which a table has a tie.
template <class Session, class Op, class Lookup, class Where, class... Inputs, std::size_t... I>
auto explain_tie(mp::mp_list<Inputs...> /*axes*/, std::index_sequence<I...> /*positions*/) {
  constexpr std::size_t first = Lookup::axes - sizeof...(Inputs);
  using placement = mp::mp_at_c<typename Where::list, Lookup::plan.tie[0]>;
  using found =
      find_any<session_index<Session&, Op>, placement,
               choose<has_bit(Lookup::ignored, first + I), typename Inputs::operand,
                      mp::mp_at_c<typename Inputs::list, Lookup::plan.tie[first + I]>>...>;
  if constexpr (requires { typename found::clash; }) {
    return no_table<typename in_dispatch<typename found::clash>::type>{};
  } else {
    return no_table<
        ambiguous_inputs_for<Op, spelled_t<placement>, shown_t<typename Inputs::operand>...>>{};
  }
}

template <class Session, class Op, class Result, class Placement, class... Attributes,
          class... Given, class... X>
auto table_for(mp::mp_list<Attributes...> /*attributes*/, mp::mp_list<Given...> /*given*/,
               mp::mp_list<X...> /*inputs*/) {
  using axes = mp::mp_list<where_axis<Placement>, attribute_axis<Attributes, Given>...,
                           input_axis<Session, Op, X>...>;
  using found = plan<Session, Op, Result, axes>;
  using lookup = typename found::lookup;
  if constexpr (lookup::plan.has_tie) {
    return explain_tie<Session, Op, lookup, where_axis<Placement>>(
        mp::mp_list<input_axis<Session, Op, X>...>{}, std::index_sequence_for<X...>{});
  } else if constexpr (lookup::plan.routes == 0) {
    return no_rows<Op, Result, no_kernel_for<Op, spelled_t<Placement>, shown_t<X>...>>{};
  } else {
    // An attribute of another type is converted inside the call.
    constexpr auto made =
        (lookup::plan.made | ... |
         (std::is_convertible_v<std::remove_reference_t<Given>*, const Attributes*>
              ? 0
              : made_with<Attributes>));
    using result =
        result_for<Session, Op, Result, typename outputs_in<typename found::places>::type, made>;
    if constexpr (!__is_same(typename result::error, char)) {
      return no_table<typename result::error>{};
    } else {
      return dispatcher<Session, Op, Result, typename result::type, axes>{};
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
  using type = choose<!place<converted<typename Next::type>,
                             attribute_axis<typename Next::type, First>>::is_reachable,
                      wrong_type_for_attribute<Op, Next::name, shown_t<First>>,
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
