#pragma once

#include <kerntab/kernels/basic_ops.hpp>
#include <kerntab/table/inputs.hpp>
#include <kerntab/values/logical.hpp>
#include <type_traits>

namespace kerntab {

namespace detail {

[[noreturn, gnu::cold]] inline void would_reveal(const ReplicatedPlacement& held) {
  fail({"this would reveal a secret operand; place the op on ", held.describe(),
        ", or if that is meant, put a Reveal of the operand before it"});
}

}  // namespace detail

/// A `OneOf` as a kernel gets it, which in a symbolic session is opened.
template <class T>
concept logical_value = requires(const T& x) { x.held_name(); };

/// The logical type `Logical`, as a kernel builds it in `Session`.
template <class Session, class Logical>
using logical_t = typename row_value_t<Logical>::template rebind<Session::template value>;

/// Raises an error if a mirrored value would go to a host that is not among its mirrors.
[[gnu::noinline]] inline void require_mirror(const Mirrored3Placement& mirrors,
                                             const HostPlacement& host) {
  if (mirrors.party_of(host)) return;
  detail::fail({"this would show ", host.owner().name(), " a value of ", mirrors.describe(),
                "; if that is meant, hand it over first with Identity"});
}

/// A value, or what a logical one holds, on this type of placement: shared, revealed, mirrored or
/// demirrored. One that is on that type already stays where it is.
template <class Session, class Placement, class T>
auto hand_to(Session& session, const Placement& placement, const T& x) {
  if constexpr (logical_value<T>) {
    return x.visit(
        [&](const auto& inside) { return kerntab::hand_to(session, placement, inside); });
  } else if constexpr (placed_on<T, Placement>) {
    return x;
  } else if constexpr (std::is_same_v<Placement, ReplicatedPlacement>) {
    return share(session, placement, x);
  } else if constexpr (placed_on<T, ReplicatedPlacement>) {
    return reveal(session, placement, x);
  } else if constexpr (placed_on<T, HostPlacement>) {
    return mirror(session, placement, x);
  } else {
    return demirror(session, placement, x);
  }
}

/// The same for an operand that an op only computes on. To reveal it, or to take it outside its
/// mirrors, is an error.
template <class Session, class Placement, class T>
auto bring_to(Session& session, const Placement& placement, const T& x) {
  if constexpr (logical_value<T>) {
    return x.visit(
        [&](const auto& inside) { return kerntab::bring_to(session, placement, inside); });
  } else {
    constexpr bool is_secret =
        placed_on<T, ReplicatedPlacement> && !std::is_same_v<row_value_t<T>, ReplicatedShape>;
    if constexpr (is_secret && !placed_on<T, Placement>) {
      detail::would_reveal(x.placement());
    } else if constexpr (placed_on<T, Mirrored3Placement> &&
                         std::is_same_v<Placement, HostPlacement>) {
      kerntab::require_mirror(x.placement(), placement);
    }
    return kerntab::hand_to(session, placement, x);
  }
}

}  // namespace kerntab
