#pragma once

#include <span>
#include <type_traits>

namespace kerntab {

/// A variadic input: any number of `T`. Callers pass a vector, an array or a span.
template <class T>
struct vec : std::span<const T> {
  using std::span<const T>::span;
};

namespace detail {

template <class T>
inline constexpr bool is_vec = false;
template <class T>
inline constexpr bool is_vec<vec<T>> = true;

template <class T>
concept contiguous = requires(const T& items) { std::span(items); };

template <contiguous T>
using item_t = typename decltype(std::span(std::declval<const T&>()))::value_type;

}  // namespace detail
}  // namespace kerntab
