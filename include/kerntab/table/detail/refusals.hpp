#pragma once

/// Note: how a bad call is reported.
///
/// An op has overloads that exist only to be chosen when no row is. Each then needs an undefined
/// type from diagnostics.hpp, and that is the error. An undefined return type is the simplest way,
/// but `std::is_invocable` does not notice it, so a miss is reported through a parameter instead.
/// Each compiler gets the form for which it prints nothing else.

#include <cstddef>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/lookup.hpp>
#include <type_traits>

namespace kerntab::detail {

/// A base of every session.
struct reports_misses {
  template <class Op, class Placement, class... Inputs>
#ifdef __clang__
  operator no_kernel_for<Op, Placement, Inputs...>&() const;
#else
  operator no_kernel_for<Op, Placement, Inputs...>() const;
#endif
};

/// A literal 0 converts to a pointer, though an int does not.
template <class Argument, class Attribute>
concept suits = std::is_convertible_v<Argument, const Attribute&> ||
                (std::is_integral_v<std::remove_cvref_t<Argument>> &&
                 std::is_convertible_v<std::nullptr_t, const Attribute&>);

template <class Found>
concept missed = requires { typename Found::miss; };

template <class Error>
struct refused {
  static constexpr bool has_row = false;
  using error = Error;
};
template <bool HasRow>
struct unexplained {
  static constexpr bool has_row = HasRow;
};

/// Looks into a call, given as the attributes that are still to come and the arguments that are
/// left. The result has an `error` when there is more to say than `no_kernel_for`.
template <class Index, class Op, class P, class Attributes, class... X>
struct inquiry;

template <class Index, class Op, class P, class... X>
struct inquiry<Index, Op, P, mp::mp_list<>, X...> {
  static auto result() {
    using found = find_any<Index, P, X...>;
    if constexpr (!missed<found>) {
      return unexplained<true>{};
    } else if constexpr (__is_same(typename found::failure::type, typename found::miss)) {
      return unexplained<false>{};
    } else {
      return refused<typename found::failure::type>{};
    }
  }
};

template <class Index, class Op, class P, class Next, class... Later>
struct inquiry<Index, Op, P, mp::mp_list<Next, Later...>> {
  static refused<missing_attribute<Op, Next::name>> result();
};

template <class Index, class Op, class P, class Next, class... Later, class First, class... Rest>
struct inquiry<Index, Op, P, mp::mp_list<Next, Later...>, First, Rest...> {
  /// When the arguments that are left are the inputs of a row, the attribute was forgotten.
  template <class Otherwise>
  using forgotten_or = choose<missed<find_any<Index, P, First, Rest...>>, Otherwise,
                              refused<missing_attribute<Op, Next::name>>>;

  static auto result() {
    if constexpr (suits<First, typename Next::type>) {
      using later = decltype(inquiry<Index, Op, P, mp::mp_list<Later...>, Rest...>::result());
      if constexpr (later::has_row) {
        return later{};
      } else {
        return forgotten_or<later>{};
      }
    } else if constexpr (requires { typename Index::refusal; }) {
      return refused<typename Index::refusal::clash>{};
    } else {
      return forgotten_or<refused<wrong_type_for_attribute<Op, Next::name, shown_t<First>>>>{};
    }
  }
};

template <class Session, class Op, class Attributes, class P, class... X>
using explanation_t = typename decltype(inquiry<session_index<Session, Op>, Op, P, Attributes,
                                                X...>::result())::error;

/// Whether the first arguments convert to the `attribute`s.
template <class Attributes, class... X>
inline constexpr bool starts_with = true;
template <class Next, class... Later, class... X>
inline constexpr bool starts_with<mp::mp_list<Next, Later...>, X...> = false;
template <class Next, class... Later, suits<typename Next::type> First, class... Rest>
inline constexpr bool starts_with<mp::mp_list<Next, Later...>, First, Rest...> =
    starts_with<mp::mp_list<Later...>, Rest...>;

#ifdef __NVCC__
/// nvcc prints a type as it was first spelled, so this spells an error anew.
template <class Error>
struct respelled : Error {};
template <template <class...> class Error, class... Parts>
struct respelled<Error<Parts...>> : Error<Parts...> {};
template <template <class, field_name, class...> class Error, class Op, field_name Name,
          class... Parts>
struct respelled<Error<Op, Name, Parts...>> : Error<Op, Name, Parts...> {};
template <template <field_name, class...> class Error, field_name Name, class... Parts>
struct respelled<Error<Name, Parts...>> : Error<Name, Parts...> {};
#endif

/// Takes the place of a session whose call has an explanation.
template <class Op, class Attributes, class P, class... X>
struct explained_call {
  template <class Session, class Error = explanation_t<Session&, Op, Attributes, P, X...>>
#ifdef __NVCC__
  explained_call(Session&&) {
    static_assert(sizeof(respelled<Error>) == 0);
  }
#else
  explained_call(Session&&, Error = {});  // NOLINT(bugprone-forwarding-reference-overload)
#endif
};

/// The overloads for calls that pass these `attribute`s by position, and that have no row. They
/// take the session as const, or clang would let the real overloads hide them.
template <class Op, class Attributes>
struct refusals;
template <class Op, class... A>
struct refusals<Op, mp::mp_list<A...>> {
  template <class S, class P, class... X>
  auto operator()(const S&, const P&, const typename A::type&..., X&&...) const ->
      typename find_any<session_index<S&, Op>, P, X...>::clash;

#ifdef __clang__
  template <class P, class... X>
  int operator()(std::type_identity_t<no_kernel_for<Op, spelled_t<P>, shown_t<X>...>>, const P&,
                 const typename A::type&..., const X&...) const;

  template <class S, class P, class... X, class = explanation_t<S&, Op, mp::mp_list<A...>, P, X...>>
  auto operator()(const S&, const P&, X&&...) const;
#else
  // Volatile only so that the next one is the better match.
  template <class P, class... X>
  int operator()(const std::type_identity_t<no_kernel_for<Op, spelled_t<P>, shown_t<X>...>>&,
                 const P&, const typename A::type&..., const X&...) const volatile;

  template <class P, class... X>
  int operator()(std::type_identity_t<explained_call<Op, mp::mp_list<A...>, P, X...>>, const P&,
                 X&&...) const;
#endif

  template <class Output, class S, class P, class... X>
  static auto as(const S&, const P&, const typename A::type&..., X&&...) ->
      typename find_as<session_index<S&, Op>, Output, P, X...>::failure::type;

  template <class Output, class S, class P, class... X,
            class = std::enable_if_t<!starts_with<mp::mp_list<A...>, X...>>>
  static auto as(const S&, const P&, X&&...) -> explanation_t<S&, Op, mp::mp_list<A...>, P, X...>;
};

}  // namespace kerntab::detail
