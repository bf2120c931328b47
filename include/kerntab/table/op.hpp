#pragma once

#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/lookup.hpp>
#include <type_traits>

namespace kerntab {
namespace detail {

/// How a kernel receives an argument: temporaries are moved, everything else is const.
template <class T>
struct passed {
  using type = T&&;
};
template <class T>
struct passed<T&> {
  using type = const T&;
};
template <class T>
using passed_t = typename passed<T>::type;

/// Note: how a miss is reported.
///
/// Every session converts to `no_kernel_for<...>`, and an op's last overload takes that in place
/// of the session. It is a worse match than the real overload, so it is chosen only when no row
/// is, and then passing the undefined type is the error. An undefined return type would read the
/// same, but `std::is_invocable` would not notice it. Each compiler gets the parameter form for
/// which it prints nothing else.
#ifdef __clang__
template <class... Call>
using miss = std::type_identity_t<no_kernel_for<Call...>>;
#else
template <class... Call>
using miss = const std::type_identity_t<no_kernel_for<Call...>>&;
#endif

struct reports_misses {
  template <class Op, class Placement, class... Inputs>
#ifdef __clang__
  operator no_kernel_for<Op, Placement, Inputs...>&() const;
#else
  operator no_kernel_for<Op, Placement, Inputs...>() const;
#endif
};

/// Whether a session runs kernels on this placement with nothing around them.
template <class Session, class Placement>
inline constexpr bool calls_directly =
    std::remove_reference_t<Session>::template calls_directly<Placement>;

template <class Session, class Op, class Row>
using runner_t = typename std::remove_reference_t<Session>::template runner<Op, Row>;

}  // namespace detail

/// What values of the row type `T` are in a session: `T` itself in an eager one.
template <class Session, class T>
using value_t = typename std::remove_reference_t<Session>::template value<detail::row_type_t<T>>;

/// The callable for `Op`: `op(session, placement, attributes..., inputs...)`. The row is chosen
/// while compiling, from the exact types of the placement and the inputs.
template <class Op, class Attributes = detail::attributes_t<Op>>
struct op;

// These bodies are instantiated for every distinct call, so each alias, concept or function that
// they go through shows in users' build times. That is why neither is written with the other.
template <class Op, class... Attributes>
struct op<Op, boost::mp11::mp_list<Attributes...>> {
  template <class S, class P, class... X,
            class Found = detail::find_any<detail::session_index<S, Op>, P, X...>>
  [[gnu::always_inline]] constexpr value_t<S, typename Found::row::output> operator()(
      S&& session, const P& placement, const Attributes&... attributes, X&&... inputs) const {
    if constexpr (requires {
                    requires detail::calls_directly<S, P>;
                    requires __is_same(typename Found::row::output,
                                       decltype(typename Found::kernel{}(
                                           session, placement, attributes...,
                                           static_cast<detail::passed_t<X>>(inputs)...)));
                  }) {
      return typename Found::kernel{}(session, placement, attributes...,
                                      static_cast<detail::passed_t<X>>(inputs)...);
    } else {
      return detail::runner_t<S, Op, typename Found::row>::run(
          session, placement, attributes..., static_cast<detail::passed_t<X>>(inputs)...);
    }
  }

  /// Calls the row whose output is `Output`.
  template <class Output, class S, class P, class... X,
            class Found = detail::find_as<detail::session_index<S, Op>, Output, P, X...>,
            class = typename Found::row>
  [[gnu::always_inline]] static constexpr value_t<S, Output> as(S&& session, const P& placement,
                                                                const Attributes&... attributes,
                                                                X&&... inputs) {
    if constexpr (requires {
                    requires detail::calls_directly<S, P>;
                    requires __is_same(Output, decltype(typename Found::kernel{}(
                                                   session, placement, attributes...,
                                                   static_cast<detail::passed_t<X>>(inputs)...)));
                  }) {
      return typename Found::kernel{}(session, placement, attributes...,
                                      static_cast<detail::passed_t<X>>(inputs)...);
    } else {
      return detail::runner_t<S, Op, typename Found::row>::run(
          session, placement, attributes..., static_cast<detail::passed_t<X>>(inputs)...);
    }
  }

  // The overloads below exist only to be named in errors. See "how a miss is reported".

  template <class P, class... X>
  int operator()(detail::miss<Op, detail::spelled_t<P>, detail::shown_t<X>...>, const P&,
                 const Attributes&..., const X&...) const;

  template <class S, class P, class... X>
  auto operator()(S&&, const P&, const Attributes&..., X&&...) const ->
      typename detail::find_any<detail::session_index<S, Op>, P, X...>::ambiguity;

  template <class Output, class S, class P, class... X>
  static auto as(S&&, const P&, const Attributes&..., X&&...) ->
      typename detail::find_as<detail::session_index<S, Op>, Output, P, X...>::miss;
};

}  // namespace kerntab
