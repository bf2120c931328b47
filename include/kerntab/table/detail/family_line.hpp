#pragma once

/// The rows of one line of a family: all of them, or the one that a call needs.

#include <cstddef>
#include <kerntab/table/detail/arguments.hpp>
#include <kerntab/table/detail/lists.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/row.hpp>
#include <kerntab/table/type_name.hpp>

namespace kerntab::detail {

/// What KERNTAB_FAMILY gives for a variable that a call does not determine.
struct undeduced;

/// The kernel of a line of KERNTAB_FAMILY at some values of its variables.
template <class Line, class Values>
struct line_kernel;
template <class Line, class... Values>
struct line_kernel<Line, mp::mp_list<Values...>> : Line::template kerntab_kernel<Values...> {
  using kerntab_identity = typename Line::template kerntab_identity<Values...>;
  static constexpr const char* kerntab_pattern = Line::kerntab_pattern;
  using kerntab_values = mp::mp_list<Values...>;
};

template <class Variable, class List>
struct domain;
template <class Variable, class... T>
struct domain<Variable, mp::mp_list<T...>> {
  using list = mp::mp_list<T...>;
  static constexpr bool has_marks = any_of<is_marked<T>...>;
  template <class Value>
  static constexpr bool has = any_of<__is_same(Value, T)...>;
  template <class Value, class Miss>
  using complaint = keep_if<!has<Value> && !__is_same(Value, undeduced),
                            variable_has_no_such_type<Variable::name, spelled_t<Value>, Miss>>;
};

/// Has a `type` when each value is in its variable's list.
template <class Domains, class Values>
struct within {};
template <class... Domains, class... Values>
  requires(sizeof...(Domains) == sizeof...(Values)) && (Domains::template has<Values> && ...)
struct within<mp::mp_list<Domains...>, mp::mp_list<Values...>> {
  using type = mp::mp_list<Values...>;
};

/// Accepts values outside the variables' lists, provided that at least one was deduced.
template <class... Values>
using anywhere = std::enable_if_t<!(__is_same(Values, undeduced) && ...), mp::mp_list<Values...>>;

/// Whether values meet the line's `requires`.
template <class Line, class Values>
inline constexpr bool admits = false;
template <class Line, class... Values>
inline constexpr bool admits<Line, mp::mp_list<Values...>> = requires {
  typename Line::template kerntab_kernel<Values...>;
} || requires { typename Line::template kerntab_row<Values...>; };

/// A list of the line's row at these values, or an empty one.
template <class Line, class Values>
struct row_at {
  using type = mp::mp_list<>;
};
template <class Line, class... Values>
  requires admits<Line, mp::mp_list<Values...>> && (!requires { Line::kerntab_pattern; })
struct row_at<Line, mp::mp_list<Values...>> {
  using made = typename Line::template kerntab_row<Values...>;
  using type = mp::mp_list<
      row<typename made::placement, typename made::signature, made::kind, typename made::kernel>>;
};

template <class Line, class... Values>
  requires admits<Line, mp::mp_list<Values...>> && requires { Line::kerntab_pattern; }
struct row_at<Line, mp::mp_list<Values...>> {
  using type = mp::mp_list<std::remove_pointer_t<decltype(Line::kerntab_at(
      static_cast<mp::mp_list<Values...>*>(nullptr)))>>;
};

template <class... Rows>
mp::mp_list<Rows...> pointed_to(Rows*...);

/// The rows of some lines at some combinations of values, in the order of the combinations.
template <class Combinations, class... Lines>
struct rows_at;
template <class... Combinations, class... Lines>
struct rows_at<mp::mp_list<Combinations...>, Lines...> {
  template <class Values>
  using each_line = joined<typename row_at<Lines, Values>::type...>;
  using type = joined<each_line<Combinations>...>;
};
// Most families are like this, and then no class is instantiated for a row.
template <class... Combinations, class Line>
  requires(Line::kerntab_admits_all)
struct rows_at<mp::mp_list<Combinations...>, Line> {
  using type =
      decltype(detail::pointed_to(Line::kerntab_at(static_cast<Combinations*>(nullptr))...));
};

/// Wraps the call's argument types in the `vec`, `mut` and `opt` of `Pattern`. It gives `void` if
/// an optional argument hides its type, as `nullopt` does.
template <class Pattern, class Call>
struct in_forms {
  using type = Call;
};
template <class P, class... Inputs, class Placement, class... Arguments>
  requires(sizeof...(Inputs) == sizeof...(Arguments))
struct in_forms<P(Inputs...), Placement(Arguments...)> {
  using type = choose<((is_opt<Inputs> && indirect<Arguments>) || ...), void,
                      Placement(input_for_t<Inputs, Arguments>...)>;
};

template <class Line, template <class...> class Accept, class Call>
auto deduce_in() -> decltype(Line::template kerntab_deduce<Accept>(static_cast<Call*>(nullptr)));

template <class Line, template <class...> class Accept, class Call>
concept deducible = requires { detail::deduce_in<Line, Accept, Call>(); };

template <class Result, class Pattern>
Pattern* parameter_of(Result (*deduce)(Pattern*));

/// Points to the line's `Placement(Inputs...)` at the first of some combinations, or to void if
/// there is none or the line has no `kerntab_deduce`.
template <class Line, class... Values, class... Others>
auto pattern_at(mp::mp_list<mp::mp_list<Values...>, Others...> /*combinations*/)
    -> decltype(detail::parameter_of(&Line::template kerntab_deduce<mp::mp_list, Values...>));
template <class Line>
void* pattern_at(...);

template <class Line, class... Domains>
struct family_line {
  template <class... Values>
  using listed = typename within<mp::mp_list<Domains...>, mp::mp_list<Values...>>::type;

  template <template <class...> class Accept, class Call>
  using deduced = decltype(detail::deduce_in<Line, Accept, Call>());
  template <class Call>
  static constexpr bool deduces = deducible<Line, listed, Call>;

  template <class Values>
  using is_admitted = mp::mp_bool<admits<Line, Values>>;

  struct grid {
    using type = mp::mp_product<mp::mp_list, typename Domains::list...>;
  };

  /// A list of some values that have a row, unless there are none.
  static auto sample() {
    using firsts = mp::mp_list<mp::mp_eval_or<void, mp::mp_front, typename Domains::list>...>;
    if constexpr ((mp::mp_empty<typename Domains::list>::value || ...)) {
      return mp::mp_list<>{};
    } else if constexpr (admits<Line, firsts>) {
      return mp::mp_list<firsts>{};
    } else {
      return mp::mp_copy_if<typename grid::type, is_admitted>{};
    }
  }

  struct pattern {
    using type = std::remove_pointer_t<decltype(detail::pattern_at<Line>(sample()))>;
  };
  template <class Call, class Pattern = pattern>
  using spelled_call = typename in_forms<typename Pattern::type, Call>::type;

  static constexpr bool tells_all_variables() { return deduces<typename pattern::type>; }

  /// Whether deduction works on the line's own inputs. If so, a failed deduction proves that the
  /// line has no row for the call.
  template <class Call>
  static constexpr bool is_deducible() {
    return !(Domains::has_marks || ...) && deduces<typename pattern::type> &&
           !std::is_void_v<spelled_call<Call>>;
  }

  template <class Call>
  static auto rows_for() {
    if constexpr (deduces<Call>) {
      return typename row_at<Line, deduced<listed, Call>>::type{};
    } else if constexpr (!is_deducible<Call>()) {
      return typename rows_at<typename grid::type, Line>::type{};
    } else if constexpr (deduces<spelled_call<Call>>) {
      return typename row_at<Line, deduced<listed, spelled_call<Call>>>::type{};
    } else {
      return mp::mp_list<>{};
    }
  }

  template <class Call, class Miss, class... Values>
  static auto complaints(mp::mp_list<Values...> /*deduced*/) {
    using strangers = joined<typename Domains::template complaint<Values, Miss>...>;
    if constexpr (!mp::mp_empty<strangers>::value || !deduces<Call>) {
      return strangers{};
    } else {
      return keep_if<!admits<Line, mp::mp_list<Values...>>,
                     excluded_by_requires<Miss, spelled_t<Values>...>>{};
    }
  }

  template <class Call, class Miss>
  static auto reasons_for() {
    if constexpr (deducible<Line, anywhere, spelled_call<Call>>) {
      return complaints<spelled_call<Call>, Miss>(deduced<anywhere, spelled_call<Call>>{});
    } else {
      return mp::mp_list<>{};
    }
  }
};

}  // namespace kerntab::detail
