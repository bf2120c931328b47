#pragma once

#include <concepts>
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

/// Whether a session runs kernels on this placement with nothing around them. For `void`, with
/// nothing that could throw.
template <class Session, class Placement>
inline constexpr bool calls_directly =
    std::remove_reference_t<Session>::template calls_directly<std::remove_reference_t<Session>,
                                                              Placement>;

/// What a call gives in a session, when its row has this output.
template <class Session, class Output>
using result_t = typename std::remove_reference_t<Session>::template kerntab_result<Output>;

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
// they go through shows in users' build times. That is why neither is written with the other, and
// why a row that the index found skips the session's runner when it can.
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
          requires {
            requires detail::calls_directly<S, void>;
            requires noexcept(typename Found::kernel{}(
                session, placement, attributes..., static_cast<detail::passed_t<X>>(inputs)...));
          } || requires { requires Found::template is_noexcept<S, X...>; }) {
    if constexpr (requires {
                    requires detail::calls_directly<S, P>;
                    requires __is_same(typename Found::output,
                                       decltype(typename Found::kernel{}(
                                           session, placement, attributes...,
                                           static_cast<detail::passed_t<X>>(inputs)...)));
                  }) {
      return typename Found::kernel{}(session, placement, attributes...,
                                      static_cast<detail::passed_t<X>>(inputs)...);
    } else {
      using runner = detail::runner_t<S, Op, typename Found::row>;
      using call_error = typename runner::template call_error<std::remove_reference_t<S>, X...>;
      if constexpr (std::is_void_v<call_error>) {
        KERNTAB_DETAIL_ON_DEVICE_IF(runner::template suits_devices<std::remove_reference_t<S>>);
        return runner::run(session, placement, attributes..., static_cast<X&&>(inputs)...);
      } else {
        static_assert(sizeof(call_error) == 0);
        __builtin_unreachable();
      }
    }
  }

  /// Calls the row whose output is `Output`.
  KERNTAB_DETAIL_ANY_CALLEE
  template <class Output, class S, class P, class... X,
            class Found = detail::find_as<detail::session_index<S, Op>, Output, P, X...>>
  [[gnu::always_inline]] KERNTAB_DETAIL_ANYWHERE static constexpr detail::result_t<
      S, typename Found::output>
  as(S&& session, const P& placement, const Attributes&... attributes, X&&... inputs) noexcept(
      requires {
        requires detail::calls_directly<S, void>;
        requires noexcept(typename Found::kernel{}(session, placement, attributes...,
                                                   static_cast<detail::passed_t<X>>(inputs)...));
      } || requires { requires Found::template is_noexcept<S, X...>; }) {
    if constexpr (requires {
                    requires detail::calls_directly<S, P>;
                    requires __is_same(typename Found::output,
                                       decltype(typename Found::kernel{}(
                                           session, placement, attributes...,
                                           static_cast<detail::passed_t<X>>(inputs)...)));
                  }) {
      return typename Found::kernel{}(session, placement, attributes...,
                                      static_cast<detail::passed_t<X>>(inputs)...);
    } else {
      using runner = detail::runner_t<S, Op, typename Found::row>;
      using call_error = typename runner::template call_error<std::remove_reference_t<S>, X...>;
      if constexpr (std::is_void_v<call_error>) {
        KERNTAB_DETAIL_ON_DEVICE_IF(runner::template suits_devices<std::remove_reference_t<S>>);
        return runner::run(session, placement, attributes..., static_cast<X&&>(inputs)...);
      } else {
        static_assert(sizeof(call_error) == 0);
        __builtin_unreachable();
      }
    }
  }

  /// Takes the attributes by name: `op.with({.axis = 1})(session, placement, inputs...)`.
  KERNTAB_DETAIL_ANY_CALLEE
  template <detail::names_attributes Same = Op>
  KERNTAB_DETAIL_ANYWHERE static constexpr detail::bound_op<Op>
  with(typename Same::template kerntab_named<Same> named) noexcept(
      std::is_nothrow_move_constructible_v<Op>) {
    return {{}, static_cast<decltype(named)&&>(named).kerntab_op()};
  }

  /// Takes the op's own struct. Braces give one only for an op that KERNTAB_OP did not declare.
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
