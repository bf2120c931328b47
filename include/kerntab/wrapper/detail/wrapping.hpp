#pragma once

/// Note: what a wrapper is.
///
/// It has `with_child(child)`, and either lists its child as the first of its `kerntab_fields`, as
/// KERNTAB_WRAPPER does, or has `child()`. Every kernel that acts through a child goes through
/// here.

#include <cstddef>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/may_borrow.hpp>
#include <string>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

template <class Wrapper>
  requires requires(Wrapper& x) { x.child(); } || requires { typename Wrapper::kerntab_child; }
auto& child_of(Wrapper& x) {
  if constexpr (requires { typename Wrapper::kerntab_child; }) {
    return typename mp::mp_front<attribute_list_t<std::remove_const_t<Wrapper>>>::getter{}(x);
  } else {
    return x.child();
  }
}

template <class T>
std::string shown_field(const T& held) {
  if constexpr (std::is_arithmetic_v<T>) {
    return std::to_string(held);
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return quote(held);
  } else {
    return "";
  }
}

template <class T>
void require_same_field(const char* name, const T& a, const T& b) {
  static_assert(
      requires { a == b; },
      "kerntab: an op with several operands compares their fields, so each field needs ==");
  if (a == b) return;
  const std::string both =
      shown_field(a).empty() ? "" : join({": ", shown_field(a), " and ", shown_field(b)});
  fail({"the operands differ in their field ", name, both});
}

/// The operands of one call must agree in all but their children.
template <class First, class Other>
void require_same_fields(const First& first, const Other& other) {
  if constexpr (requires { typename First::kerntab_child; }) {
    [&]<class... A, class... B>(mp::mp_list<A...>, mp::mp_list<B...>) {
      (require_same_field(A::name.chars, typename A::getter{}(first), typename B::getter{}(other)),
       ...);
    }(mp::mp_pop_front<attribute_list_t<First>>{}, mp::mp_pop_front<attribute_list_t<Other>>{});
  } else if constexpr (requires { first.kerntab_require_same(other); }) {
    first.kerntab_require_same(other);
  }
}

/// Whether an aggregate has no members but those that it lists as its fields.
template <class T, class Fields = attribute_list_t<T>>
inline constexpr bool lists_every_member = false;
template <class T, class... A>
inline constexpr bool lists_every_member<T, mp::mp_list<A...>> =
    !requires(const T x) { T{std::move(typename A::getter{}(x))..., any_member{}}; };

// The hooks are looked for on a mutable wrapper, so that one that lacks `const` fails to compile
// instead of being skipped.

template <class Wrapper, class Op, class Placement>
concept has_before_call =
    requires(Wrapper& x, const Op& op, const Placement& where) { x.before_call(op, where); };

template <class Wrapper, class Op, class Placement, class Result>
concept has_after_call = requires(Wrapper& x, const Op& op, const Placement& where,
                                  Result& result) { x.after_call(op, where, result); };

/// Gives `make()`, between the hooks of the wrapper whose fields the result takes.
template <class Op, class Wrapper, class Placement, class Make, class... Attributes>
decltype(auto) through_wrapper(const Wrapper& leader, const Placement& placement, Make make,
                               const Attributes&... attributes) {
  if constexpr (requires { typename Wrapper::kerntab_child; }) {
    static_assert(
        lists_every_member<Wrapper>,
        "kerntab: KERNTAB_WRAPPER must list every data member, or results would lose the others");
  }
  if constexpr (has_before_call<Wrapper, Op, Placement>)
    leader.before_call(Op{attributes...}, placement);
  if constexpr (has_after_call<Wrapper, Op, Placement, decltype(make())>) {
    decltype(auto) result = make();
    leader.after_call(Op{attributes...}, placement, std::as_const(result));
    return result;
  } else {
    return make();
  }
}

}  // namespace kerntab::detail
