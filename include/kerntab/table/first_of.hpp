#pragma once

/// Several kernels for one row. The result is one more kernel, so the tables know nothing of it.

#include <type_traits>

namespace kerntab {

/// What `when` gives.
template <class Condition, class Kernel>
struct conditional_kernel {
  Condition condition;
  Kernel kernel;
};

namespace detail {

template <class Kernel>
inline constexpr bool is_conditional = false;
template <class Condition, class Kernel>
inline constexpr bool is_conditional<conditional_kernel<Condition, Kernel>> = true;

template <class Condition, class Kernel, class Otherwise>
struct either_kernel {
  conditional_kernel<Condition, Kernel> first;
  Otherwise otherwise;

  // The check for narrowing passes an argument in braces, for which g++ takes `X` to be empty.
  template <class... X>
    requires(sizeof...(X) != 0) && std::is_invocable_v<const Kernel&, X...>
  [[gnu::always_inline, gnu::flatten]] constexpr std::invoke_result_t<const Otherwise&, X...>
  operator()(X&&... x) const noexcept(
      std::is_nothrow_invocable_v<const Condition&, const std::remove_reference_t<X>&...> &&
      std::is_nothrow_invocable_v<const Kernel&, X...> &&
      std::is_nothrow_invocable_v<const Otherwise&, X...>) {
    static_assert(
        std::is_invocable_r_v<bool, const Condition&, const std::remove_reference_t<X>&...>,
        "kerntab: a condition takes the kernel's arguments as const, the session too, "
        "and gives a bool");
    static_assert(std::is_same_v<std::invoke_result_t<const Kernel&, X...>,
                                 std::invoke_result_t<const Otherwise&, X...>>,
                  "kerntab: the kernels of first_of must all return the same type");
    if (first.condition(static_cast<const std::remove_reference_t<X>&>(x)...))
      return first.kernel(static_cast<X&&>(x)...);
    return otherwise(static_cast<X&&>(x)...);
  }
};

}  // namespace detail

/// A kernel for `first_of`, with the condition under which it runs. That gets the kernel's
/// arguments as const.
template <class Condition, class Kernel>
constexpr conditional_kernel<Condition, Kernel> when(Condition condition, Kernel kernel) noexcept {
  return {condition, kernel};
}

/// A kernel that runs the first of several whose condition holds: `first_of(when(is_small,
/// dot_small), dot_any)`. The last has no condition, so that every call has a kernel.
template <class First, class... Rest>
constexpr auto first_of(First first, Rest... rest) noexcept {
  static_assert(detail::is_conditional<First> == (sizeof...(Rest) != 0),
                "kerntab: each kernel of first_of is a when(condition, kernel), but for the last, "
                "which has no condition");
  if constexpr (detail::is_conditional<First> && sizeof...(Rest) != 0) {
    return detail::either_kernel<decltype(first.condition), decltype(first.kernel),
                                 decltype(kerntab::first_of(rest...))>{first,
                                                                       kerntab::first_of(rest...)};
  } else {
    return first;
  }
}

}  // namespace kerntab
