#pragma once

/// Calls on arguments whose types are run-time values.

#include <kerntab/dispatch/detail/table.hpp>
#include <kerntab/table/op.hpp>
#include <type_traits>

namespace kerntab {
namespace detail {

template <bool Raises, class Result, class Op, class Session, class Placement, class... X>
[[gnu::always_inline]] constexpr decltype(auto) look_up_and_call(const op<Op>& /*op*/,
                                                                 Session& session,
                                                                 const Placement& placement,
                                                                 X&&... arguments) {
  using table = decltype(table_for<Session, Op, Result, Placement, X...>());
  return table::template call<Raises>(session, placement, static_cast<X&&>(arguments)...);
}

template <bool Raises, class Result, class Op, class... A, class Session, class Placement,
          class... X>
[[gnu::always_inline]] constexpr decltype(auto) look_up_and_call(
    const bound_op<Op, mp::mp_list<A...>>& bound, Session& session, const Placement& placement,
    X&&... inputs) {
  return look_up_and_call<Raises, Result>(op<Op>{}, session, placement,
                                          typename A::getter{}(bound.attributes)...,
                                          static_cast<X&&>(inputs)...);
}

/// An op's struct holds its attributes, so it will do as well.
template <bool Raises, class Result, lists_fields Op, class Session, class Placement, class... X>
[[gnu::always_inline]] constexpr decltype(auto) look_up_and_call(const Op& attributes,
                                                                 Session& session,
                                                                 const Placement& placement,
                                                                 X&&... inputs) {
  return look_up_and_call<Raises, Result>(op<Op>::with(attributes), session, placement,
                                          static_cast<X&&>(inputs)...);
}

template <class Session, class Op, class Placement, class... Attributes, class... Inputs>
constexpr bool has_every_row(mp::mp_list<Attributes...> /*attributes*/,
                             mp::mp_list<Inputs...> /*inputs*/) {
  if constexpr ((can_be_axis<Placement>() && ... && can_be_axis<std::remove_cvref_t<Inputs>>())) {
    return plan<Session, Op, common_output,
                mp::mp_list<where_axis<Placement>, fixed_axis<read_only<Attributes>>...>,
                mp::mp_list<input_axis<Session, Op, Inputs&>...>>::layout::is_full;
  } else {
    return false;
  }
}

}  // namespace detail

/// The typed call `op(session, placement, attributes..., inputs...)` at the types that the
/// arguments with `alternatives` turn out to hold. Each output converts to `Result`, which may be
/// left out when all are the same. A combination that has no row is a `dispatch_error`.
template <class Result = detail::common_output, class Op, class Session, class Placement,
          class... X>
[[gnu::always_inline]] constexpr decltype(auto) dispatch(const Op& op, Session&& session,
                                                         const Placement& placement,
                                                         X&&... arguments) {
  return detail::look_up_and_call<true, Result>(op, session, placement,
                                                static_cast<X&&>(arguments)...);
}

/// As `dispatch`, but a combination that has no row gives an empty `std::optional`. In the place of
/// `void` it gives a bool, and in that of a reference a pointer.
template <class Result = detail::common_output, class Op, class Session, class Placement,
          class... X>
[[nodiscard, gnu::always_inline]] constexpr auto try_dispatch(const Op& op, Session&& session,
                                                              const Placement& placement,
                                                              X&&... arguments) {
  return detail::look_up_and_call<false, Result>(op, session, placement,
                                                 static_cast<X&&>(arguments)...);
}

/// True when `dispatch` has a row for every combination of the types that these can hold. It
/// compiles no kernel.
template <class Session, class Op, class Placement, class... Inputs>
concept covers =
    detail::has_every_row<std::remove_reference_t<Session>, Op, std::remove_cvref_t<Placement>>(
        detail::attributes_t<Op>{}, boost::mp11::mp_list<Inputs...>{});

}  // namespace kerntab
