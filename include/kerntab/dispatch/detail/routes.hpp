#pragma once

/// How each row of a `dispatch` is reached: through its `caller_t`, or by a family's line, which
/// spells the kernel again and so needs no class for the row.

#include <kerntab/dispatch/detail/plan.hpp>
#include <kerntab/table/detail/caller.hpp>
#include <kerntab/table/detail/family_line.hpp>

namespace kerntab::detail {

// The class whose `kerntab_thunk` runs a route.
any_line line_of(...);
template <class Op, class Line, class Values, class Getters>
Line line_of(route<Op, line_kernel<Line, Values>*, Getters>);

/// A lambda is another function, with other static variables, at each place that spells it.
template <class Line>
inline constexpr bool may_be_respelled = requires {
  typename Line::kerntab_has_shortcuts;
} && std::string_view(Line::kerntab_pattern).find('[') == std::string_view::npos;

template <class Line, class Values>
inline constexpr bool may_be_respelled<line_kernel<Line, Values>*> = may_be_respelled<Line>;

template <class Kernel>
inline constexpr bool may_be_respelled<Kernel*> = false;

template <class Kernel, class Session, class Getters>
inline constexpr bool keeps_numbers = false;

template <class Kernel, class Session, class Output, class... Getters>
  requires may_be_respelled<Kernel*>
inline constexpr bool keeps_numbers<Kernel, Session, Output (*)(Getters*...)> =
    !narrows_any<Kernel, Session&, typename Getters::argument&&...>;

/// The `Target` of a route, from a row's kernel and how its arguments are passed. `is_kernel` says
/// whether a line that may be respelled can call the kernel itself.
template <passing Passing>
struct target {
  template <class Session, class Kernel, class Getters>
  static constexpr bool is_kernel = Passing == passing::directly;
  template <class Session, class Row, class Kernel, class Getters>
  using type = choose<Passing == passing::directly && may_be_respelled<Kernel*>, Kernel*, Row*>;
};

template <>
struct target<passing::unless_narrowed> {
  template <class Session, class Kernel, class Getters>
  static constexpr bool is_kernel = keeps_numbers<Kernel, Session, Getters>;
  template <class Session, class Row, class Kernel, class Getters>
  using type = choose<keeps_numbers<Kernel, Session, Getters>, Kernel*, Row*>;
};

}  // namespace kerntab::detail
