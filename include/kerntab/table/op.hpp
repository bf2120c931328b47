#pragma once

#include <concepts>
#include <kerntab/table/detail/caller.hpp>
#include <kerntab/table/detail/refusals.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/lookup.hpp>
#include <type_traits>

namespace kerntab {

/// The callable for `Op`: `op(session, placement, attributes..., inputs...)`. The row is chosen
/// while compiling, from the exact types of the placement and the inputs.
template <class Op, class Attributes = detail::attributes_t<Op>>
struct op;

namespace detail {

/// How a forwarded argument goes to the row that was `Found`.
template <class Found, class X>
using argument_t = choose<Found::changes_inputs, X&&, const_or_moved_t<X>>;

/// What `with` gives: an op that has its attributes.
template <class Op, class Attributes = attribute_list_t<Op>>
struct bound_op;
template <class Op, class... A>
struct bound_op<Op, mp::mp_list<A...>> : refusals<Op, mp::mp_list<>> {
  Op attributes;

  KERNTAB_DETAIL_ANY_CALLEE
  template <class S, class P, class... X, class Found = find_any<session_index<S, Op>, P, X...>>
  [[gnu::always_inline]] KERNTAB_DETAIL_ANYWHERE constexpr result_t<S, typename Found::output>
  operator()(S&& session, const P& placement, X&&... inputs) const
      noexcept(noexcept(op<Op>{}(session, placement, typename A::getter{}(attributes)...,
                                 static_cast<X&&>(inputs)...))) {
    return op<Op>{}(session, placement, typename A::getter{}(attributes)...,
                    static_cast<X&&>(inputs)...);
  }

  KERNTAB_DETAIL_ANY_CALLEE
  template <class Output, class S, class P, class... X,
            class Found = find_as<session_index<S, Op>, Output, P, X...>>
  [[gnu::always_inline]] KERNTAB_DETAIL_ANYWHERE constexpr result_t<S, typename Found::output> as(
      S&& session, const P& placement, X&&... inputs) const
      noexcept(noexcept(op<Op>::template as<Output>(session, placement,
                                                    typename A::getter{}(attributes)...,
                                                    static_cast<X&&>(inputs)...))) {
    return op<Op>::template as<Output>(session, placement, typename A::getter{}(attributes)...,
                                       static_cast<X&&>(inputs)...);
  }

  using refusals<Op, mp::mp_list<>>::operator();
  using refusals<Op, mp::mp_list<>>::as;
};

template <class Op>
concept names_attributes = requires { typename Op::template kerntab_named<Op>; };

}  // namespace detail

/// What values of the row type `T` are in a session: `T` itself in an eager one.
template <class Session, class T>
using value_t = typename std::remove_reference_t<Session>::template value<detail::row_type_t<T>>;

// These bodies are instantiated for every distinct call, so each alias, concept or function that
// they go through shows in users' build times. So `operator()` and `as` do not call each other.
template <class Op, class... Attributes>
struct op<Op, boost::mp11::mp_list<Attributes...>>
    : detail::refusals<Op, detail::attribute_list_t<Op>> {
  KERNTAB_DETAIL_ANY_CALLEE
  template <class S, class P, class... X,
            class Found = detail::find_any<detail::session_index<S, Op>, P, X...>>
  [[gnu::always_inline]] KERNTAB_DETAIL_ANYWHERE constexpr detail::result_t<S,
                                                                            typename Found::output>
  operator()(S&& session, const P& placement, const Attributes&... attributes, X&&... inputs) const
      noexcept(
          noexcept(detail::caller_t<S, Op, typename Found::row, detail::argument_t<Found, X>...>{}(
              session, placement, attributes...,
              static_cast<detail::argument_t<Found, X>>(inputs)...))) {
    return detail::caller_t<S, Op, typename Found::row, detail::argument_t<Found, X>...>{}(
        session, placement, attributes..., static_cast<detail::argument_t<Found, X>>(inputs)...);
  }

  /// Calls the row whose output is `Output`.
  KERNTAB_DETAIL_ANY_CALLEE
  template <class Output, class S, class P, class... X,
            class Found = detail::find_as<detail::session_index<S, Op>, Output, P, X...>>
  [[gnu::always_inline]] KERNTAB_DETAIL_ANYWHERE static constexpr detail::result_t<
      S, typename Found::output>
  as(S&& session, const P& placement, const Attributes&... attributes, X&&... inputs) noexcept(
      noexcept(detail::caller_t<S, Op, typename Found::row, detail::argument_t<Found, X>...>{}(
          session, placement, attributes...,
          static_cast<detail::argument_t<Found, X>>(inputs)...))) {
    return detail::caller_t<S, Op, typename Found::row, detail::argument_t<Found, X>...>{}(
        session, placement, attributes..., static_cast<detail::argument_t<Found, X>>(inputs)...);
  }

  /// Takes the attributes by name: `op.with({.axis = 1})(session, placement, inputs...)`.
  KERNTAB_DETAIL_ANY_CALLEE
  template <detail::names_attributes Same = Op>
  KERNTAB_DETAIL_ANYWHERE static constexpr detail::bound_op<Op>
  with(typename Same::template kerntab_named<Same> named) noexcept(
      std::is_nothrow_move_constructible_v<Op>) {
    return {{}, static_cast<decltype(named)&&>(named).kerntab_op()};
  }

  /// Takes the op's own struct. A braced list comes here only if KERNTAB_OP did not declare the op.
  KERNTAB_DETAIL_ANY_CALLEE
  template <std::same_as<Op> Given = detail::choose<detail::names_attributes<Op>, void, Op>>
  KERNTAB_DETAIL_ANYWHERE static constexpr detail::bound_op<Op> with(Given attributes) noexcept(
      std::is_nothrow_move_constructible_v<Op>) {
    return {{}, static_cast<Op&&>(attributes)};
  }

  using detail::refusals<Op, detail::attribute_list_t<Op>>::operator();
  using detail::refusals<Op, detail::attribute_list_t<Op>>::as;
};

}  // namespace kerntab
