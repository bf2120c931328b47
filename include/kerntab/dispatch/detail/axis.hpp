#pragma once

/// Each argument of `dispatch` is one axis of its table, with a place for each type that it can be.

#include <cstddef>
#include <cstdint>
#include <kerntab/dispatch/alternatives.hpp>
#include <kerntab/dispatch/detail/miss.hpp>
#include <kerntab/table/detail/arguments.hpp>
#include <kerntab/table/detail/row_text.hpp>
#include <kerntab/table/placement.hpp>
#include <optional>
#include <type_traits>

namespace kerntab::detail {

/// An argument that passes as it is. `Parameter` is how the functions in the table take it.
template <class Parameter>
struct fixed_axis {
  using parameter = Parameter;
  using operand = std::remove_cvref_t<Parameter>;
  using list = mp::mp_list<operand>;

  [[gnu::always_inline]] static constexpr std::size_t index(const operand& /*x*/) { return 0; }
  static std::string describe(const operand& /*x*/) { return {}; }

  template <class T, class X>
  [[gnu::always_inline]] static constexpr X&& get(X&& x) {
    return static_cast<X&&>(x);
  }
};

template <class Operand>
concept lists_alternatives = type_list<typename alternatives<Operand>::list>;

template <class Operand>
concept indexes_alternatives = requires(const Operand& x) {
  requires std::is_integral_v<std::remove_cvref_t<decltype(alternatives<Operand>::index(x))>> ||
               std::is_enum_v<std::remove_cvref_t<decltype(alternatives<Operand>::index(x))>>;
};

template <class Operand, class T, class X>
concept gets_alternative = requires(X&& x) {
  requires std::is_same_v<
      std::remove_cvref_t<decltype(alternatives<Operand>::template get<T>(static_cast<X&&>(x)))>,
      T>;
};

template <class Operand, class... T>
constexpr bool gets_each(mp::mp_list<T...> /*list*/) {
  return !any_of<!(gets_alternative<Operand, T, const Operand&> ||
                   gets_alternative<Operand, T, Operand&>)...>;
}

/// Says what a specialisation lacks, and is then false, so that the one error has no sequel.
template <class Operand>
constexpr bool is_well_specialised() {
  if constexpr (!lists_alternatives<Operand>) {
    static_assert(sizeof(Operand) == 0,
                  "kerntab: alternatives<X> needs `using list = kerntab::types<...>;`");
    return false;
  } else {
    constexpr bool gets =
        gets_each<Operand>(typename as_mp_list<typename alternatives<Operand>::list>::type{});
    constexpr bool indexes = indexes_alternatives<Operand>;
    static_assert(indexes, "kerntab: alternatives<X> needs `static std::size_t index(const X&)`");
    static_assert(gets,
                  "kerntab: alternatives<X> needs `template <class T> static T get(const X&)`, "
                  "which gives each T of its list, or a reference to one");
    return indexes && gets;
  }
}

/// An argument that has `alternatives`.
template <class Parameter>
struct varying_axis {
  using parameter = Parameter;
  using operand = std::remove_cvref_t<Parameter>;
  using of = alternatives<operand>;
  using list = typename as_mp_list<typename of::list>::type;

  [[gnu::always_inline]] static constexpr std::size_t index(const operand& x) {
    return static_cast<std::size_t>(of::index(x));
  }

  /// For one that is past the list.
  static std::string describe(const operand& x) {
    if constexpr (requires { of::describe(x); }) {
      return std::string(of::describe(x));
    } else {
      return join({type_name<operand>, " of index ", static_cast<std::int64_t>(index(x))});
    }
  }

  template <class T, class X>
  [[gnu::always_inline]] static constexpr decltype(auto) get(X&& x) {
    return of::template get<T>(static_cast<X&&>(x));
  }
};

/// What an optional or a pointer holds.
template <class Holder>
struct content_of {
  using type = void;
};
template <class T>
struct content_of<std::optional<T>> {
  using type = T;
};
template <class T>
struct content_of<T*> {
  using type = std::remove_const_t<T>;
};
template <class Parameter>
using content_t = typename content_of<std::remove_cvref_t<Parameter>>::type;

/// An optional or a pointer whose content has `alternatives`. Absent, it is `std::nullopt`.
template <class Parameter>
struct optional_axis {
  using parameter = Parameter;
  using operand = std::remove_cvref_t<Parameter>;
  using content = varying_axis<content_t<Parameter>>;
  using list = mp::mp_push_front<typename content::list, std::nullopt_t>;

  [[gnu::always_inline]] static constexpr std::size_t index(const operand& x) {
    if (!x) return 0;
    const std::size_t within = content::index(*x);
    return within == SIZE_MAX ? within : within + 1;
  }
  static std::string describe(const operand& x) { return content::describe(*x); }

  template <class T, class X>
  [[gnu::always_inline]] static constexpr decltype(auto) get(X&& x) {
    if constexpr (std::is_same_v<T, std::nullopt_t>) {
      return (std::nullopt);
    } else {
      return content::template get<T>(*static_cast<X&&>(x));
    }
  }
};

template <class Parameter>
using axis_for = choose<has_alternatives<std::remove_cvref_t<Parameter>>, varying_axis<Parameter>,
                        choose<has_alternatives<content_t<Parameter>>, optional_axis<Parameter>,
                               fixed_axis<Parameter>>>;

template <class X>
constexpr bool can_be_axis() {
  using opened = choose<has_alternatives<X>, X, content_t<X>>;
  if constexpr (has_alternatives<opened>) {
    return is_well_specialised<opened>();
  } else {
    return true;
  }
}

/// That of a `best_of`, which has tested its placements itself.
template <class Axis>
concept ranked_axis = requires { typename Axis::of::kerntab_ranked; };

/// The axis of a placement, on which one that is not available is past the list.
template <class Axis, class List = typename Axis::list>
struct placement_axis : Axis {};
template <class Axis, class... Placements>
  requires(!ranked_axis<Axis> && (conditional_placement<Placements> || ...))
struct placement_axis<Axis, mp::mp_list<Placements...>> : Axis {
  static std::size_t index(const typename Axis::operand& x) {
    static constexpr bool (*tests[])() = {is_available<Placements>...};
    const std::size_t given = Axis::index(x);
    return given < sizeof...(Placements) && tests[given]() ? given : SIZE_MAX;
  }
  static std::string describe(const typename Axis::operand& x) {
    const std::size_t given = Axis::index(x);
    if (given >= sizeof...(Placements)) return Axis::describe(x);
    return join({names_of<Placements...>[given], " (not available)"});
  }
};

template <class Axis>
inline constexpr std::size_t length_of = mp::mp_size<typename Axis::list>::value;

/// What an error says of an argument.
template <class Axis, class... T>
[[gnu::cold]] given_argument describe_argument(const typename Axis::operand& x,
                                               mp::mp_list<T...> /*list*/) {
  const std::size_t index = Axis::index(x);
  return {{names_of<row_type_t<T>..., void>, sizeof...(T)},
          index,
          index < sizeof...(T) ? std::string() : Axis::describe(x)};
}

}  // namespace kerntab::detail
