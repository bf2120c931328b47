#pragma once

/// Additive sharing among any number of parties.

#include <kerntab/ops/builtin.hpp>
#include <kerntab/values/additive.hpp>
#include <vector>

namespace kerntab {

/// The same secret as fresh shares of the other kind. The two placements may have any roles in
/// common.
KERNTAB_OP(RepToAdt, rep_to_adt);
KERNTAB_OP(AdtToRep, adt_to_rep);

/// The kernel that shares a host value additively. `T` has a `placement()`, and host rows for
/// Shape, SampleSeeded, Sub and Identity. All shares but one are masks, for which a key is enough.
template <class Session, placed T>
Additive<T> split_into_additive_shares(Session& session, const AdditivePlacement& placement,
                                       const T& x) {
  const HostPlacement dealer = x.placement();
  const std::size_t keeper = placement.party_of(dealer).value_or(0);
  const auto shape = shape_of(session, dealer, x);
  std::vector<T> masks;
  T rest = x;
  for (std::size_t step = 1; step != placement.size(); ++step) {
    detail::mask_source<Session, T> source(session, dealer);
    rest = detail::sub_shares<T>(session, dealer, rest, source.draw(dealer, shape));
    masks.push_back(source.draw(placement.host(keeper + step), shape));
  }
  return {placement, [&](std::size_t party) -> T {
            if (party == keeper) return identity(session, placement.host(party), rest);
            return masks[(party + placement.size() - keeper - 1) % placement.size()];
          }};
}

/// The kernel that reveals an `Additive<T>`: each party sends its share. `T` has a host row for
/// Add.
template <class Session, class T>
T join_additive_shares(Session& session, const HostPlacement& host, const Additive<T>& x) {
  if constexpr (requires { session.note_reveal(host); }) session.note_reveal(host);
  T sum = x.share(0);
  for (std::size_t party = 1; party != x.placement().size(); ++party)
    sum = detail::add_shares<T>(session, host, sum, x.share(party));
  return sum;
}

namespace detail {

template <class Op, class Attributes = attributes_t<Op>>
struct per_additive_share_kernel;

template <class Op, class... Attributes>
struct per_additive_share_kernel<Op, mp::mp_list<Attributes...>> {
  template <class Session, class... Shares>
  auto operator()(Session& session, const AdditivePlacement& placement,
                  const Attributes&... attributes, const Additive<Shares>&... inputs) const {
    // Running on other roles would hand them the shares.
    for (const AdditivePlacement* held : {&inputs.placement()...}) {
      if (*held != placement)
        fail({"an operand is shared on ", held->describe(), ", and its shares stay there"});
    }
    return Additive(placement, [&](std::size_t party) {
      return op<Op>{}(session, placement.host(party), attributes..., inputs.share(party)...);
    });
  }
};

/// Party 0 shares x0 + x1, and party 1 shares x2.
template <class T>
auto replicated_to_additive(auto& session, const AdditivePlacement& placement,
                            const Replicated<T>& x) {
  const T held = add_shares<T>(session, x.placement().host(0), x.share(0, 0), x.share(0, 1));
  const auto first = share(session, placement, held);
  return add_shares<T>(session, placement, first, share(session, placement, x.share(1, 1)));
}

/// Each party shares its own share.
template <class T>
auto additive_to_replicated(auto& session, const ReplicatedPlacement& placement,
                            const Additive<T>& x) {
  auto sum = share(session, placement, x.share(0));
  for (std::size_t party = 1; party != x.placement().size(); ++party)
    sum = add_shares<T>(session, placement, sum, share(session, placement, x.share(party)));
  return sum;
}

}  // namespace detail

/// The kernel that calls `Op` on each share of an `Additive<T>`. It is right for any op that is
/// linear.
template <class Op>
inline constexpr detail::per_additive_share_kernel<Op> per_additive_share{};

namespace detail {

// clang-format off
KERNTAB_KERNELS(AdditiveShareRows, Share,
  (AdditivePlacement, (HostBitTensor) -> AdditiveBitTensor, hybrid, split_into_additive_shares),
  (AdditivePlacement, (HostRing64Tensor) -> AdditiveRing64Tensor, hybrid, split_into_additive_shares),
  (AdditivePlacement, (HostRing128Tensor) -> AdditiveRing128Tensor, hybrid, split_into_additive_shares),
);
KERNTAB_KERNELS(AdditiveRevealRows, Reveal,
  (HostPlacement, (AdditiveBitTensor) -> HostBitTensor, hybrid, join_additive_shares),
  (HostPlacement, (AdditiveRing64Tensor) -> HostRing64Tensor, hybrid, join_additive_shares),
  (HostPlacement, (AdditiveRing128Tensor) -> HostRing128Tensor, hybrid, join_additive_shares),
);
KERNTAB_KERNELS(AdditiveIndexAxisRows, IndexAxis,
  (AdditivePlacement, (AdditiveBitTensor) -> AdditiveBitTensor, concrete, per_additive_share<IndexAxis>),
  (AdditivePlacement, (AdditiveRing64Tensor) -> AdditiveRing64Tensor, concrete, per_additive_share<IndexAxis>),
  (AdditivePlacement, (AdditiveRing128Tensor) -> AdditiveRing128Tensor, concrete, per_additive_share<IndexAxis>),
);
KERNTAB_KERNELS(AdditiveSliceRows, Slice,
  (AdditivePlacement, (AdditiveBitTensor) -> AdditiveBitTensor, concrete, per_additive_share<Slice>),
  (AdditivePlacement, (AdditiveRing64Tensor) -> AdditiveRing64Tensor, concrete, per_additive_share<Slice>),
  (AdditivePlacement, (AdditiveRing128Tensor) -> AdditiveRing128Tensor, concrete, per_additive_share<Slice>),
);
KERNTAB_KERNELS(AdditiveAddRows, Add,
  (AdditivePlacement, (AdditiveRing64Tensor, AdditiveRing64Tensor) -> AdditiveRing64Tensor, concrete, per_additive_share<Add>),
  (AdditivePlacement, (AdditiveRing128Tensor, AdditiveRing128Tensor) -> AdditiveRing128Tensor, concrete, per_additive_share<Add>),
);
KERNTAB_KERNELS(AdditiveSubRows, Sub,
  (AdditivePlacement, (AdditiveRing64Tensor, AdditiveRing64Tensor) -> AdditiveRing64Tensor, concrete, per_additive_share<Sub>),
  (AdditivePlacement, (AdditiveRing128Tensor, AdditiveRing128Tensor) -> AdditiveRing128Tensor, concrete, per_additive_share<Sub>),
);
KERNTAB_KERNELS(AdditiveXorRows, Xor,
  (AdditivePlacement, (AdditiveBitTensor, AdditiveBitTensor) -> AdditiveBitTensor, concrete, per_additive_share<Xor>),
);
KERNTAB_KERNELS(RepToAdtRows, RepToAdt,
  (AdditivePlacement, (ReplicatedBitTensor) -> AdditiveBitTensor, concrete, replicated_to_additive),
  (AdditivePlacement, (ReplicatedRing64Tensor) -> AdditiveRing64Tensor, concrete, replicated_to_additive),
  (AdditivePlacement, (ReplicatedRing128Tensor) -> AdditiveRing128Tensor, concrete, replicated_to_additive),
);
KERNTAB_KERNELS(AdtToRepRows, AdtToRep,
  (ReplicatedPlacement, (AdditiveBitTensor) -> ReplicatedBitTensor, concrete, additive_to_replicated),
  (ReplicatedPlacement, (AdditiveRing64Tensor) -> ReplicatedRing64Tensor, concrete, additive_to_replicated),
  (ReplicatedPlacement, (AdditiveRing128Tensor) -> ReplicatedRing128Tensor, concrete, additive_to_replicated),
);
// clang-format on

}  // namespace detail

/// The built-in rows, and those of additive sharing.
struct builtin_with_additive
    : registry<builtin, detail::AdditiveShareRows, detail::AdditiveRevealRows,
               detail::AdditiveIndexAxisRows, detail::AdditiveSliceRows, detail::AdditiveAddRows,
               detail::AdditiveSubRows, detail::AdditiveXorRows, detail::RepToAdtRows,
               detail::AdtToRepRows> {};

}  // namespace kerntab
