#pragma once

#include <kerntab/table/detail/operands.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/values/wrapped.hpp>

namespace kerntab::detail {

template <class T>
concept has_child = requires(const operand_t<T>& x) { x.with_child(x.child()); };

template <class First, class Other>
void require_same_precision(const First& first, const Other& other) {
  if constexpr (requires { first.precision(); }) {
    if (first.precision() != other.precision()) {
      fail({"the operands have the precisions ", to_string(first.precision()), " and ",
            to_string(other.precision()), ", which differ"});
    }
  }
}

template <class Op, bool Rewrap, class Attributes = attributes_t<Op>>
struct on_child_kernel;

template <class Op, bool Rewrap, class... Attributes>
struct on_child_kernel<Op, Rewrap, mp::mp_list<Attributes...>> {
  template <class Session, class Placement, has_child... Inputs>
  auto operator()(Session& session, const Placement& placement, const Attributes&... attributes,
                  const Inputs&... inputs) const {
    const auto& first = first_operand(inputs...);
    for_each_operand([&](const auto& x) { require_same_precision(first, x); }, inputs...);
    const auto unwrap = [](const auto& x) -> const auto& { return x.child(); };
    if constexpr (Rewrap) {
      return first.with_child(
          op<Op>{}(session, placement, attributes..., map_operands(inputs, unwrap)...));
    } else {
      return op<Op>{}(session, placement, attributes..., map_operands(inputs, unwrap)...);
    }
  }
};

/// Unwraps a `Fixed`, `Unsigned` or `BitArray`, calls `Op`, and wraps the result the same way.
template <class Op>
inline constexpr on_child_kernel<Op, true> on_child{};

/// The same for an op whose result is not wrapped.
template <class Op>
inline constexpr on_child_kernel<Op, false> of_child{};

}  // namespace kerntab::detail
