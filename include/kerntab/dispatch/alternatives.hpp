#pragma once

#include <cstddef>
#include <kerntab/table/family.hpp>
#include <type_traits>
#include <variant>

namespace kerntab {

/// Specialise it for a type that holds one of several types, such as a tensor with a dtype field.
///
///     using list = kerntab::types<View<float>, View<int>>;
///     static std::size_t index(const Tensor& x);       // Past the list means none of them.
///     template <class T> static T get(const Tensor& x);  // A reference will also do.
///     static std::string describe(const Tensor& x);    // Optional: for an index past the list.
template <class T>
struct alternatives {
  using kerntab_none = void;  // Not for callers.
};

/// A type for which `alternatives` is specialised.
template <class T>
concept has_alternatives = !requires { typename alternatives<T>::kerntab_none; };

template <class... Held>
struct alternatives<std::variant<Held...>> {
  using list = types<Held...>;

  static constexpr std::size_t index(const std::variant<Held...>& x) { return x.index(); }

  template <class T, class Variant>
  [[gnu::always_inline]] static constexpr decltype(auto) get(Variant&& x) {
    if (!std::holds_alternative<T>(x)) __builtin_unreachable();  // The table has seen to that.
    return std::get<T>(static_cast<Variant&&>(x));
  }
};

}  // namespace kerntab
