#pragma once

/// Each argument of `dispatch` is one axis of its table, with a place for each type that it can be.

#include <cstddef>
#include <cstdint>
#include <kerntab/dispatch/detail/held_types.hpp>
#include <kerntab/table/detail/arguments.hpp>
#include <kerntab/table/detail/row_text.hpp>
#include <kerntab/table/placement.hpp>
#include <optional>
#include <span>
#include <type_traits>

namespace kerntab::detail {

/// An argument that passes as it is. `Parameter` is how the functions in the table take it.
template <class Parameter>
struct fixed_axis {
  using parameter = Parameter;
  using operand = std::remove_cvref_t<Parameter>;
  using list = mp::mp_list<operand>;
  using kerntab_fixed = void;

  [[gnu::always_inline]] static constexpr std::size_t index(const operand& /*x*/) { return 0; }
  static std::string describe(const operand& /*x*/) { return {}; }

  template <class T, class X>
  [[gnu::always_inline]] static constexpr X&& get(X&& x) {
    return static_cast<X&&>(x);
  }
};

/// An argument that has `alternatives`.
template <class Parameter>
struct varying_axis {
  using parameter = Parameter;
  using operand = std::remove_cvref_t<Parameter>;
  using of = alternatives<operand>;
  using keys = keys_of<operand>;
  using stored = stored_types<typename as_mp_list<typename of::list>::type>;
  using list = typename stored::list;

  [[gnu::always_inline]] static constexpr std::size_t index(const operand& x) {
    return stored::index_at(keys::position_of(keys::of(x)));
  }

  /// For one that is past the list.
  static std::string describe(const operand& x) {
    if constexpr (requires { of::describe(x); }) {
      return std::string(of::describe(x));
    } else {
      return describe_key(keys::of(x));
    }
  }
  static std::string describe_key([[maybe_unused]] const typename keys::key& key) {
    if constexpr (discrete<typename keys::key>) {
      return join({type_name<operand>, has_keys<operand> ? " of key " : " of index ",
                   static_cast<std::int64_t>(key)});
    } else {
      return join({type_name<operand>, " of a key that is not listed"});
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
  static std::string describe(const operand& x) { return x ? content::describe(*x) : "nothing"; }

  template <class T, class X>
  [[gnu::always_inline]] static constexpr decltype(auto) get(X&& x) {
    if constexpr (std::is_same_v<T, std::nullopt_t>) {
      return (std::nullopt);
    } else {
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `index` found a `T` there.
      return content::template get<T>(*static_cast<X&&>(x));
    }
  }
};

/// A list whose items have `alternatives`. It is a `vec<T>` when they all hold a `T`.
template <class Parameter>
struct list_axis {
  using parameter = Parameter;
  using operand = std::remove_cvref_t<Parameter>;
  using item = varying_axis<const item_t<operand>&>;
  using list = mp::mp_transform<vec, typename item::list>;

  static constexpr std::size_t index(const operand& x) {
    const std::span items(x);
    const std::size_t first = items.empty() ? SIZE_MAX : item::index(items[0]);
    for (const auto& one : items) {
      if (item::index(one) != first) return SIZE_MAX;
    }
    return first;
  }
  static std::string describe(const operand& x) {
    return join(
        {std::span(x).empty() ? "an empty list of " : "a list of mixed or unlisted types of ",
         type_name<item_t<operand>>});
  }
};

template <class T>
struct listed_item {
  using type = void;
};
template <class T>
  requires(std::is_array_v<T> || requires(T items) { items.data(); }) && contiguous<T> &&
          (!has_alternatives<T>)
struct listed_item<T> {
  using type = item_t<T>;
};

template <class Parameter, class T = std::remove_cvref_t<Parameter>>
using axis_for = choose<has_alternatives<T>, varying_axis<Parameter>,
                        choose<has_alternatives<content_t<T>>, optional_axis<Parameter>,
                               choose<has_alternatives<typename listed_item<T>::type>,
                                      list_axis<Parameter>, fixed_axis<Parameter>>>>;

template <class X>
constexpr bool can_be_axis() {
  using opened =
      choose<has_alternatives<X>, X,
             choose<has_alternatives<content_t<X>>, content_t<X>, typename listed_item<X>::type>>;
  if constexpr (has_alternatives<opened>) {
    return is_well_specialised<opened>();
  } else {
    return true;
  }
}

/// The axis of a `best_of`, which has already checked which placements are available.
template <class Axis>
concept ranked_axis = requires { typename Axis::of::kerntab_ranked; };

/// The axis of a placement. A placement that is not available gets an index past the list.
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

}  // namespace kerntab::detail
