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
///
/// A type may be in the list twice, for dtypes that are stored alike. For ids that are sparse or in
/// another order, these two take the place of `index`. The third is for `bind`, and optional.
///
///     static constexpr std::array keys{Dtype::float32, Dtype::int32};
///     static Dtype key(const Tensor& x);
///     template <class Output> static constexpr Dtype key_of = Output::dtype;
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
    return get_from<T, 0>(static_cast<Variant&&>(x));
  }

 private:
  /// By position, since a variant may have a type twice. The table has seen that it holds a `T`.
  template <class T, std::size_t From, class Variant>
  [[gnu::always_inline]] static constexpr decltype(auto) get_from(Variant&& x) {
    using rest = boost::mp11::mp_drop_c<boost::mp11::mp_list<Held...>, From>;
    constexpr std::size_t at = From + detail::first_position<T, rest>;
    if constexpr (boost::mp11::mp_count<rest, T>::value > 1) {
      if (x.index() != at) return get_from<T, at + 1>(static_cast<Variant&&>(x));
    }
    if (x.index() != at) __builtin_unreachable();
    return std::get<at>(static_cast<Variant&&>(x));
  }
};

}  // namespace kerntab
