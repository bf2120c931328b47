#pragma once

#include <kerntab/kernels/basic_ops.hpp>
#include <kerntab/table/inputs.hpp>
#include <kerntab/values/logical.hpp>
#include <type_traits>

namespace kerntab {

/// A `OneOf` as a kernel gets it, which in a symbolic session is opened.
template <class T>
concept logical_value = requires(const T& x) { x.held_name(); };

/// The logical type `Logical`, as a kernel builds it in `Session`.
template <class Session, class Logical>
using logical_t = typename row_value_t<Logical>::template rebind<Session::template value>;

/// A value, or what a logical one holds, on this type of placement: shared, revealed, mirrored or
/// demirrored. One that is on that type already stays where it is.
template <class Session, class Placement, class T>
auto bring_to(Session& session, const Placement& placement, const T& x) {
  if constexpr (logical_value<T>) {
    return x.visit(
        [&](const auto& inside) { return kerntab::bring_to(session, placement, inside); });
  } else if constexpr (placed_on<T, Placement>) {
    return x;
  } else if constexpr (std::is_same_v<Placement, ReplicatedPlacement>) {
    return share(session, placement, x);
  } else if constexpr (placed_on<T, ReplicatedPlacement>) {
    constexpr bool secret = !std::is_same_v<row_value_t<T>, ReplicatedShape>;
    if (secret && !session.options().allow_implicit_reveal) {
      detail::fail({"this would reveal a ", type_name<row_value_t<T>>,
                    ", and the session forbids implicit reveals; call Reveal first"});
    }
    return reveal(session, placement, x);
  } else if constexpr (placed_on<T, HostPlacement>) {
    return mirror(session, placement, x);
  } else {
    return demirror(session, placement, x);
  }
}

}  // namespace kerntab
