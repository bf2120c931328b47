#pragma once

/// Note: why the rows are the cases of a switch.
///
/// With a table of function pointers each row is a function of its own, which takes several times
/// as long to compile as a small kernel does. A switch is still one jump through a table. A family
/// can often do without a case for each row, too; see "one function for all the rows of a line".

#include <cstddef>
#include <kerntab/dispatch/detail/routes.hpp>
#include <kerntab/support/detail/visibility.hpp>
#include <utility>

namespace kerntab::detail {

inline constexpr std::size_t cases_in_switch = 128;

/// Hides the number's range from g++. When g++ knows the range, it emits a needless check of it
/// before the switch.
[[gnu::always_inline]] constexpr std::size_t unbounded(std::size_t number) {
#if defined(__GNUC__) && !defined(__clang__)
  if (!std::is_constant_evaluated()) asm("" : "+r"(number));
#endif
  return number;
}

// The cases are separate members, since g++ takes too long to index a pack. They count in octal.
// clang-format off
#define KERNTAB_DETAIL_8(M, n) M(n##0) M(n##1) M(n##2) M(n##3) M(n##4) M(n##5) M(n##6) M(n##7)
#define KERNTAB_DETAIL_32(M, n, a, b, c, d) \
  KERNTAB_DETAIL_8(M, n##a) KERNTAB_DETAIL_8(M, n##b) KERNTAB_DETAIL_8(M, n##c) KERNTAB_DETAIL_8(M, n##d)
#define KERNTAB_DETAIL_64(M, n) KERNTAB_DETAIL_32(M, n, 0, 1, 2, 3) KERNTAB_DETAIL_32(M, n, 4, 5, 6, 7)
#define KERNTAB_DETAIL_128(M) KERNTAB_DETAIL_64(M, 00) KERNTAB_DETAIL_64(M, 01)
#define KERNTAB_DETAIL_CASE_PARAMETER(n) , class Route##n = void
#define KERNTAB_DETAIL_CASE_MEMBER(n) using route##n = Route##n;
#define KERNTAB_DETAIL_CASE(n)                                                                      \
  case n:                                                                                           \
    if constexpr (n < Cases::size) {                                                                \
      return decltype(detail::line_of(typename Cases::route##n{}))::template kerntab_thunk<Result>( \
          typename Cases::route##n{}, session, static_cast<Parameters>(x)...);                      \
    } else {                                                                                        \
      __builtin_unreachable();                                                                      \
    }

template <std::size_t Size KERNTAB_DETAIL_128(KERNTAB_DETAIL_CASE_PARAMETER)>
struct cases {
  static constexpr std::size_t size = Size;
  KERNTAB_DETAIL_128(KERNTAB_DETAIL_CASE_MEMBER)
};

template <class Cases, class Result, class Session, class... Parameters>
struct one_switch {
  KERNTAB_DETAIL_INLINE_IF_ALONE static constexpr Result run(Session& session, Parameters... x, std::size_t number) {
    switch (unbounded(number)) {
      KERNTAB_DETAIL_128(KERNTAB_DETAIL_CASE)
      default: __builtin_unreachable();
    }
  }
};

#undef KERNTAB_DETAIL_8
#undef KERNTAB_DETAIL_32
#undef KERNTAB_DETAIL_64
#undef KERNTAB_DETAIL_128
#undef KERNTAB_DETAIL_CASE_PARAMETER
#undef KERNTAB_DETAIL_CASE_MEMBER
#undef KERNTAB_DETAIL_CASE
// clang-format on

}  // namespace kerntab::detail
