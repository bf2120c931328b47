#pragma once

#include <kerntab/kernels/basic_ops.hpp>
#include <kerntab/table/detail/operands.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/values/wrapped.hpp>
#include <kerntab/wrapper/detail/wrapping.hpp>

namespace kerntab {
namespace detail {

template <class T>
concept has_child = requires(const operand_t<T>& x) { x.with_child(child_of(x)); };

template <class Op, bool Rewrap, class Attributes = attributes_t<Op>>
struct on_child_kernel;

template <class Op, bool Rewrap, class... Attributes>
struct on_child_kernel<Op, Rewrap, mp::mp_list<Attributes...>> {
  template <class Session, class Placement, has_child... Inputs>
  auto operator()(Session& session, const Placement& placement, const Attributes&... attributes,
                  const Inputs&... inputs) const {
    const auto& first = first_operand(inputs...);
    constexpr bool has_several = sizeof...(Inputs) > 1 || (is_vec<Inputs> || ...);
    if constexpr (has_several)
      for_each_operand([&](const auto& x) { require_same_fields(first, x); }, inputs...);
    const auto unwrap = [](const auto& x) -> const auto& { return child_of(x); };
    const auto make = [&] {
      if constexpr (Rewrap) {
        auto result = first.with_child(
            op<Op>{}(session, placement, attributes..., map_operands(inputs, unwrap)...));
        if constexpr (has_several && requires { result.kerntab_widen_for(first); })
          for_each_operand([&](const auto& x) { result.kerntab_widen_for(x); }, inputs...);
        if constexpr (requires { result.kerntab_set_facts({}); }) {
          number_facts all = first.facts();
          for_each_operand([&](const auto& x) { all = common_facts(all, x.facts()); }, inputs...);
          // After any other op, numbers that were rounded count as computed.
          result.kerntab_set_facts(moves_elements<Op> ? all : number_facts{.error = 3 * all.error});
        }
        return result;
      } else {
        return op<Op>{}(session, placement, attributes..., map_operands(inputs, unwrap)...);
      }
    };
    return through_wrapper<Op>(first, placement, make, attributes...);
  }
};

}  // namespace detail

/// The kernel that unwraps a `Fixed`, an `Unsigned`, a `BitArray` or a wrapper, calls `Op`, and
/// wraps the result the same way. Fixed-point operands need the same fractional bits, and the
/// result has the most integral bits of any.
template <class Op>
inline constexpr detail::on_child_kernel<Op, true> on_child{};

/// The same for an op whose result is not wrapped.
template <class Op>
inline constexpr detail::on_child_kernel<Op, false> of_child{};

}  // namespace kerntab
