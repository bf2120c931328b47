#pragma once

/// Numbers as types, so that a number which is known at run time can choose a template.

#include <cstddef>
#include <kerntab/dispatch/alternatives.hpp>
#include <kerntab/support/detail/message.hpp>
#include <string>
#include <type_traits>
#include <utility>

namespace kerntab {

/// An integer, a bool or an enum.
template <class T>
concept discrete = std::is_integral_v<T> || std::is_enum_v<T>;

/// A `std::integral_constant` for each value, as the list of a family's variable.
template <discrete auto... V>
using values = types<std::integral_constant<decltype(V), V>...>;

namespace detail {

/// As a type that `std::cmp_less` takes, which compares numbers of either sign rightly.
template <discrete T>
constexpr auto as_integer(T value) {
  if constexpr (std::is_enum_v<T>) {
    return +static_cast<std::underlying_type_t<T>>(value);
  } else {
    return +value;
  }
}

/// A number, to be looked up among `Values`: the equal one, or the first that is not smaller.
template <class Values, discrete Number, bool RoundsUp>
struct number_in {
  Number given;
};

}  // namespace detail

template <class... Values, class Number, bool RoundsUp>
struct alternatives<detail::number_in<types<Values...>, Number, RoundsUp>> {
  using number = detail::number_in<types<Values...>, Number, RoundsUp>;
  using list = types<Values...>;

  static_assert(!std::is_enum_v<Number> ||
                    !detail::any_of<(std::is_enum_v<typename Values::value_type> &&
                                     !std::is_same_v<typename Values::value_type, Number>)...>,
                "kerntab: the value is of another enum than those that are listed");

  [[gnu::always_inline]] static constexpr std::size_t index(number x) {
    const auto given = detail::as_integer(x.given);
    std::size_t passed = 0;
    const auto stops_at = [&](auto value) {
      const bool fits = RoundsUp ? std::cmp_less_equal(given, value) : std::cmp_equal(given, value);
      passed += fits ? 0 : 1;
      return fits;
    };
    static_cast<void>((stops_at(detail::as_integer(Values::value)) || ...));
    return passed;
  }

  template <class T>
  static constexpr T get(number /*x*/) {
    return {};
  }

  static std::string describe(number x) { return detail::join({detail::as_integer(x.given)}); }
};

/// An argument for `dispatch` that becomes the one of `values<V...>` that equals `number`.
template <discrete auto... V, discrete Number>
constexpr detail::number_in<values<V...>, Number, false> among(Number number) {
  return {number};
}
template <class Values, discrete Number>
constexpr detail::number_in<Values, Number, false> among(Number number) {
  return {number};
}

/// An argument for `dispatch` that becomes the first of `values<V...>` that is not smaller than
/// `number`. Like `among`, it also takes a named list: `up_to<HeadSizes>(number)`.
template <discrete auto... V, discrete Number>
constexpr detail::number_in<values<V...>, Number, true> up_to(Number number) {
  return {number};
}
template <class Values, discrete Number>
constexpr detail::number_in<Values, Number, true> up_to(Number number) {
  return {number};
}

}  // namespace kerntab
