#pragma once

/// Kernels for ops that each party can run on its own part, with no communication.

#include <cstddef>
#include <kerntab/kernels/basic_ops.hpp>
#include <kerntab/kernels/bring_to.hpp>
#include <kerntab/table/detail/operands.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/values/replicated.hpp>

namespace kerntab {
namespace detail {

template <class T>
concept has_shares = requires(const operand_t<T>& x) { x.share(0, 0); };

template <class T>
concept has_copies = requires(const operand_t<T>& x) { x.copy(0); };

[[noreturn, gnu::cold]] inline void wrong_placement(const ReplicatedPlacement& held) {
  fail({"an operand is shared on ", held.describe(),
        ", and its shares stay there unless Identity moves them"});
}

}  // namespace detail

/// Raises an error unless each input, or each item of one, is shared on `placement`. Running on
/// other roles would hand them the shares; in another order, a party would hold all three.
template <detail::has_shares... Inputs>
void require_placement(const ReplicatedPlacement& placement, const Inputs&... inputs) {
  detail::for_each_operand(
      [&](const auto& x) {
        if (x.placement() != placement) detail::wrong_placement(x.placement());
      },
      inputs...);
}

/// The copy of a public value that is closest to `host`: its own, if it has one.
template <class Placement, class Copy>
const Copy& nearest_copy(const Copies<Placement, Copy>& x, const HostPlacement& host) {
  return x.copy(x.placement().party_of(host).value_or(0));
}

namespace detail {

template <class Op, class Output, class Attributes = attributes_t<Op>>
struct per_share_kernel;

template <class Op, class Output, class... Attributes>
struct per_share_kernel<Op, Output, mp::mp_list<Attributes...>> {
  template <class Session, has_shares... Inputs>
  auto operator()(Session& session, const ReplicatedPlacement& placement,
                  const Attributes&... attributes, const Inputs&... inputs) const {
    require_placement(placement, inputs...);
    return Replicated(placement, [&](std::size_t party, std::size_t slot) {
      const auto pick = [=](const auto& x) -> const auto& { return x.share(party, slot); };
      return call_op<Op, Output>(session, placement.host(party), attributes...,
                                 map_operands(inputs, pick)...);
    });
  }
};

template <class Op, class Output, class Attributes = attributes_t<Op>>
struct per_copy_kernel;

template <class Op, class Output, class... Attributes>
struct per_copy_kernel<Op, Output, mp::mp_list<Attributes...>> {
  template <class Session, class Placement, has_copies... Inputs>
  auto operator()(Session& session, const Placement& placement, const Attributes&... attributes,
                  const Inputs&... inputs) const {
    return Copies(placement, [&](std::size_t party) {
      const auto pick = [&]<class T>(const T& x) -> const auto& {
        if constexpr (placed_on<T, Mirrored3Placement> && !hands_over<Op>)
          require_mirror(x.placement(), placement.host(party));
        return x.copy(x.placement().party_of(placement.host(party)).value_or(party));
      };
      return call_op<Op, Output>(session, placement.host(party), attributes...,
                                 map_operands(inputs, pick)...);
    });
  }
};

}  // namespace detail

/// The kernel that calls `Op` on each of the six shares of a `Replicated<T>`. It is right for any
/// op that is linear. `Output` chooses among host rows that differ only in their output.
template <class Op, class Output = void>
inline constexpr detail::per_share_kernel<Op, Output> per_share{};

/// The kernel that calls `Op` on each of the three parts of a `Copies<Placement, T>`.
template <class Op, class Output = void>
inline constexpr detail::per_copy_kernel<Op, Output> per_copy{};

}  // namespace kerntab
