#pragma once

/// Note: how narrowing is found.
///
/// A kernel may be a template or an overload set, so its parameters cannot be read. But an argument
/// in braces takes no part in deduction, and so reaches only parameters of a fixed type. The kernel
/// is suspect if one of those takes an object that converts only to types that lose values. It is
/// cleared if the input itself passes in braces, or if an overload has exactly the row's types.

#include <cstddef>
#include <kerntab/table/detail/lists.hpp>
#include <kerntab/table/first_of.hpp>
#include <limits>
#include <type_traits>

namespace kerntab::detail {

template <class Kernel, class... Arguments>
using returned_t = decltype(std::declval<Kernel&>()(std::declval<Arguments>()...));

template <class... Arguments>
concept has_numbers = (std::is_arithmetic_v<std::remove_cvref_t<Arguments>> || ...);

template <class To, class From>
concept loses_values_of = std::is_arithmetic_v<To> &&
                          (std::numeric_limits<To>::digits < std::numeric_limits<From>::digits ||
                           std::is_signed_v<To> < std::is_signed_v<From> ||
                           std::is_floating_point_v<To> < std::is_floating_point_v<From>);

template <class From>
struct lossy {
  template <loses_values_of<From> To>
  operator To() const;
};

/// Such as `__half`: a class that takes a number silently, though it is too small to hold it.
template <class To, class From>
concept is_smaller_number = std::is_class_v<To> && sizeof(To) < sizeof(From) &&
                            !std::is_empty_v<To> && std::is_convertible_v<From, To>;

template <class From>
struct lossy_class {
  template <is_smaller_number<From> To>
  operator To() const;
};

template <class Kernel>
concept made_by_macro = requires { typename Kernel::kerntab_from_macro; };

template <class Kernel, class Before, class Braced, class After>
inline constexpr bool takes_braced = false;
template <class Kernel, class... Before, class Braced, class... After>
inline constexpr bool takes_braced<Kernel, mp::mp_list<Before...>, Braced, mp::mp_list<After...>> =
    requires(mp::mp_list<After...>* later) {
      Kernel::template kerntab_try<Braced>(later, std::declval<Before>()...);
    } || requires(Kernel kernel) {
      requires !made_by_macro<Kernel>;
      kernel(std::declval<Before>()..., {std::declval<Braced>()}, std::declval<After>()...);
    };

template <class Kernel, class Before, class Number, class After>
concept is_suspect = (takes_braced<Kernel, Before, lossy<Number>, After> &&
                      !takes_braced<Kernel, Before, Number, After>) ||
                     takes_braced<Kernel, Before, lossy_class<Number>, After>;

template <class Kernel, class Result, class Session>
struct has_overload {
  template <class... Parameters>
  static constexpr bool exists = requires {
    typename Kernel::template kerntab_cast<Result (*)(Session, Parameters...)>;
  } || requires {
    requires !made_by_macro<Kernel>;
    static_cast<Result (Kernel::*)(Session, Parameters...) const>(&Kernel::operator());
  };
  template <class... Parameters>
  using fn = mp::mp_bool<exists<Parameters...>>;
};

/// The parameters that would take an argument as it is.
template <class T>
using parameter_forms =
    distinct_t<mp::mp_list<std::remove_cvref_t<T>, const std::remove_cvref_t<T>&, T>>;

/// Whether the kernel loses values of the argument at `Position`, where the session is at 0.
template <class Kernel, std::size_t Position, class Session, class... Arguments>
constexpr bool narrows();

/// A `first_of` passes on whatever it gets, so it is asked apart: it converts to this type exactly
/// when one of its kernels narrows the argument.
template <std::size_t Position, class... Arguments>
struct narrowing_choice {
  template <class Condition, class Kernel, class Otherwise>
    requires(narrows<Kernel, Position, Arguments...>() ||
             narrows<Otherwise, Position, Arguments...>())
  narrowing_choice(const either_kernel<Condition, Kernel, Otherwise>&);
};

template <class Kernel, class Choice>
concept is_choice = std::is_convertible_v<Kernel, Choice> ||
                    requires { typename Kernel::template kerntab_cast<Choice>; };

template <class Kernel, std::size_t Position, class Session, class... Arguments>
constexpr bool narrows() {
  using all = mp::mp_list<Session, Arguments...>;
  using number = std::remove_cvref_t<mp::mp_at_c<all, Position>>;
  if constexpr (!std::is_arithmetic_v<number>) {
    return false;
  } else if constexpr (requires { typename Kernel::kerntab_source; }) {  // A fallback.
    return narrows<typename Kernel::kerntab_source::kernel, Position, Session, Arguments...>();
  } else if constexpr (!is_suspect<Kernel, mp::mp_take_c<all, Position>, number,
                                   mp::mp_drop_c<all, Position + 1>>) {
    return is_choice<Kernel, narrowing_choice<Position, Session, Arguments...>>;
  } else {
    using exact = has_overload<Kernel, returned_t<Kernel, Session, Arguments...>, Session>;
    return !mp::mp_apply<mp::mp_any, mp::mp_product_q<exact, parameter_forms<Arguments>...>>::value;
  }
}

template <class Kernel, class... Arguments>
inline constexpr bool narrows_any = []<std::size_t... I>(std::index_sequence<I...>) {
  return (narrows<Kernel, I + 2, Arguments...>() || ...);
}(std::make_index_sequence<sizeof...(Arguments) - 2>{});

}  // namespace kerntab::detail
