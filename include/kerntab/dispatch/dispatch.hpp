#pragma once

/// Calls on arguments whose types are run-time values.

#include <kerntab/dispatch/detail/table.hpp>
#include <kerntab/table/op.hpp>
#include <type_traits>

namespace kerntab {
namespace detail {

/// What a call asks of its table.
enum class asking : unsigned char { result, optional_result, reason };

template <asking Asked, class Result, class Op, class Session, class Placement, class... X>
[[gnu::always_inline]] constexpr decltype(auto) ask_table(const op<Op>& /*op*/, Session& session,
                                                          const Placement& placement,
                                                          X&&... arguments) {
  using table = decltype(table_for<Session, Op, Result, Placement, X...>());
  if constexpr (Asked == asking::reason) {
    return table::why_not(session, placement, arguments...);
  } else {
    return table::template run < Asked ==
           asking::result > (session, placement, static_cast<X&&>(arguments)...);
  }
}

template <asking Asked, class Result, class Op, class... A, class Session, class Placement,
          class... X>
[[gnu::always_inline]] constexpr decltype(auto) ask_table(
    const bound_op<Op, mp::mp_list<A...>>& bound, Session& session, const Placement& placement,
    X&&... inputs) {
  return ask_table<Asked, Result>(op<Op>{}, session, placement,
                                  typename A::getter{}(bound.attributes)...,
                                  static_cast<X&&>(inputs)...);
}

/// An op's struct holds its attributes, so it will do as well.
template <asking Asked, class Result, lists_fields Op, class Session, class Placement, class... X>
[[gnu::always_inline]] constexpr decltype(auto) ask_table(const Op& attributes, Session& session,
                                                          const Placement& placement,
                                                          X&&... inputs) {
  return [&]<class... A>(mp::mp_list<A...>) __attribute__((always_inline)) -> decltype(auto) {
    return ask_table<Asked, Result>(op<Op>{}, session, placement,
                                    typename A::getter{}(attributes)...,
                                    static_cast<X&&>(inputs)...);
  }(attribute_list_t<Op>{});
}

/// Whether every combination has a route. With default rows, it tries each.
template <class Lookup>
constexpr bool is_full() {
  std::size_t count = 1;
  for (std::size_t axis = 0; axis != Lookup::axes && count <= 1U << 24U; ++axis)
    count *= has_bit(Lookup::ignored, axis) ? 1 : Lookup::lengths[axis];
  if (!Lookup::plan.has_defaults || Lookup::plan.routes == 0) return Lookup::plan.filled == count;
  for (std::size_t combination = 0; combination != count; ++combination) {
    std::size_t indexes[Lookup::axes] = {};
    for (std::size_t axis = 0, rest = combination; axis != Lookup::axes; ++axis) {
      if (!has_bit(Lookup::ignored, axis))
        indexes[axis] = std::exchange(rest, rest / Lookup::lengths[axis]) % Lookup::lengths[axis];
    }
    if (std::size_t route = 0;
        !Lookup::find(route, indexes, std::make_index_sequence<Lookup::axes>{}))
      return false;
  }
  return true;
}

template <class Session, class Op, class Placement, class... Attributes, class... Inputs>
constexpr bool has_every_row(mp::mp_list<Attributes...> /*attributes*/,
                             mp::mp_list<Inputs...> /*inputs*/) {
  if constexpr ((can_be_axis<Placement>() && ... && can_be_axis<std::remove_cvref_t<Inputs>>())) {
    using axes = mp::mp_list<where_axis<Placement>, fixed_axis<read_only<Attributes>>...,
                             input_axis<Session, Op, Inputs&>...>;
    return is_full<typename plan<Session, Op, common_output, axes>::lookup>();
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
  return detail::ask_table<detail::asking::result, Result>(op, session, placement,
                                                           static_cast<X&&>(arguments)...);
}

/// As `dispatch`, but a combination that has no row gives an empty `std::optional`. In the place of
/// `void` it gives a bool, and in that of a reference a pointer.
template <class Result = detail::common_output, class Op, class Session, class Placement,
          class... X>
[[nodiscard, gnu::always_inline]] constexpr auto try_dispatch(const Op& op, Session&& session,
                                                              const Placement& placement,
                                                              X&&... arguments) {
  return detail::ask_table<detail::asking::optional_result, Result>(op, session, placement,
                                                                    static_cast<X&&>(arguments)...);
}

/// The message of the miss that `dispatch` would raise, or an empty string where there is a row. It
/// compiles no kernel.
template <class Result = void, class Op, class Session, class Placement, class... X>
[[nodiscard]] std::string why_not(const Op& op, Session&& session, const Placement& placement,
                                  X&&... arguments) {
  return detail::ask_table<detail::asking::reason, Result>(op, session, placement,
                                                           static_cast<X&&>(arguments)...);
}

/// True when `dispatch` has a row for every combination of the types that these can hold. It
/// compiles no kernel.
template <class Session, class Op, class Placement, class... Inputs>
concept covers =
    detail::has_every_row<std::remove_reference_t<Session>, Op, std::remove_cvref_t<Placement>>(
        detail::attributes_t<Op>{}, boost::mp11::mp_list<Inputs...>{});

}  // namespace kerntab
