#pragma once

/// Whether a value may point into the arguments of the call that made it.

#include <cstddef>
#include <kerntab/table/inputs.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace kerntab {
namespace detail {

template <class T, bool LooksAtMembers>
constexpr bool is_known_to_own();

}  // namespace detail

/// True unless a `T` is known to own its data, as numbers do, and standard containers and simple
/// structs of those. A call copies no argument of a row whose output may borrow. Specialise it to
/// false for a class of your own that never points into the objects that it was made from.
template <class T>
inline constexpr bool may_borrow = !detail::is_known_to_own<T, true>();

namespace detail {

/// A type that owns nothing, and may point to anything.
template <class T>
concept plain_view = may_borrow<T> && std::is_trivially_destructible_v<T>;

template <class T>
concept container = requires { typename T::allocator_type::value_type; } ||
                    __is_same(T, std::optional<typename T::value_type>);
template <class T>
concept smart_pointer =
    requires { typename T::deleter_type; } || requires { typename T::weak_type; };
template <class T>
concept variant_like = requires(const T& x) { x.valueless_by_exception(); };
template <class T>
concept tuple_like = !std::is_aggregate_v<T> && requires { std::tuple_size<T>::value; };

/// A struct in a container in a struct is not looked into, since it may be the outer struct again.
template <class T, bool LooksAtMembers, class Plain = std::remove_cv_t<T>>
constexpr bool part_owns() {
  if constexpr (!requires { sizeof(T); }) {
    return std::is_void_v<T>;
  } else if constexpr (!LooksAtMembers &&
                       (std::is_aggregate_v<T> || container<Plain> || smart_pointer<Plain> ||
                        tuple_like<Plain> || variant_like<Plain>)) {
    return is_known_to_own<Plain, false>();
  } else {
    return !may_borrow<Plain>;
  }
}

/// Initialises only a member that owns its data. Brace elision takes it into a nested aggregate.
template <std::size_t Position>
struct owning_member {
  template <class T>
    requires(!std::is_aggregate_v<T> && part_owns<T, false>())
  operator T() const;
  template <class T>
    requires(!std::is_aggregate_v<T> && !part_owns<T, false>())
  operator T() const = delete;
};

struct any_member {
  template <class T>
  operator T() const;
};

template <class T, std::size_t... I>
constexpr bool members_own(std::index_sequence<I...> /*members so far*/) {
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): nothing is made.
  if constexpr (sizeof...(I) < 32 && (requires { T{owning_member<I>{}..., any_member{}}; } ||
                                      requires { T{owning_member<I>{}..., {}}; })) {
    return members_own<T>(std::make_index_sequence<sizeof...(I) + 1>{});
  } else {
    return sizeof...(I) % 32 != 0 && requires { T{owning_member<I>{}...}; };
  }
}

template <class T, bool LooksAtMembers>
constexpr bool is_known_to_own() {
  if constexpr (!std::is_class_v<T>) {
    return std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_void_v<T>;
  } else if constexpr (std::is_empty_v<T>) {
    return true;
  } else if constexpr (container<T>) {
    return part_owns<typename T::value_type, LooksAtMembers>();
  } else if constexpr (smart_pointer<T>) {
    return part_owns<typename T::element_type, LooksAtMembers>();
  } else if constexpr (variant_like<T>) {
    return []<template <class...> class Variant, class... Held>(const Variant<Held...>*) {
      return (part_owns<Held, LooksAtMembers>() && ...);
    }(static_cast<const T*>(nullptr));
  } else if constexpr (tuple_like<T>) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (part_owns<std::tuple_element_t<I, T>, LooksAtMembers>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else if constexpr (LooksAtMembers && std::is_aggregate_v<T>) {
    // A struct with a reference member cannot be assigned.
    return std::is_move_assignable_v<T> && members_own<T>(std::index_sequence<>{});
  } else {
    return false;
  }
}

/// Whether what a row leaves behind, in its output or its `mut` inputs, may point into its other
/// arguments. The other arguments are const, so a `T&` output cannot refer to one. Only `T` itself
/// is checked.
template <class Output, class... Inputs>
constexpr bool row_may_borrow() {
  using referent = std::remove_reference_t<Output>;
  using left = std::conditional_t<std::is_const_v<referent>, Output, referent>;
  return (may_borrow<left> || ... ||
          may_borrow<std::conditional_t<is_mut<Inputs>, operand_t<Inputs>, void>>);
}

}  // namespace detail
}  // namespace kerntab
