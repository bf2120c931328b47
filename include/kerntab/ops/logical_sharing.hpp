#pragma once

/// Share and Reveal on logical types, which may or may not be shared already.

#include <kerntab/ops/detail/on_logical.hpp>
#include <kerntab/ops/identity.hpp>
#include <kerntab/table/macros.hpp>

namespace kerntab {
namespace detail {

template <class... Alternatives>
OneOf<Alternatives...> share_logical(auto& session, const ReplicatedPlacement& placement,
                                     const OneOf<Alternatives...>& x) {
  return identity(session, placement, bring_inside(session, placement, x));
}

/// Asked for by name, so a session that forbids implicit reveals allows it.
template <class... Alternatives>
OneOf<Alternatives...> reveal_logical(auto& session, const HostPlacement& host,
                                      const OneOf<Alternatives...>& x) {
  return x.visit([&]<class Inside>(const Inside& inside) {
    if constexpr (placed_on<ReplicatedPlacement, Inside>) {
      return reveal(session, host, inside);
    } else {
      return identity(session, host, bring(session, host, inside));
    }
  });
}

}  // namespace detail

// clang-format off
KERNTAB_KERNELS(LogicalShareRows, Share,
  (ReplicatedPlacement, (BooleanTensor) -> BooleanTensor, concrete, detail::share_logical),
  (ReplicatedPlacement, (Fixed64Tensor) -> Fixed64Tensor, concrete, detail::share_logical),
  (ReplicatedPlacement, (Fixed128Tensor) -> Fixed128Tensor, concrete, detail::share_logical),
  (ReplicatedPlacement, (Uint64Tensor) -> Uint64Tensor, concrete, detail::share_logical),
  (ReplicatedPlacement, (Tensor) -> Tensor, concrete, detail::on_dtype<Share>),
);

KERNTAB_KERNELS(LogicalRevealRows, Reveal,
  (HostPlacement, (BooleanTensor) -> BooleanTensor, concrete, detail::reveal_logical),
  (HostPlacement, (Fixed64Tensor) -> Fixed64Tensor, concrete, detail::reveal_logical),
  (HostPlacement, (Fixed128Tensor) -> Fixed128Tensor, concrete, detail::reveal_logical),
  (HostPlacement, (Uint64Tensor) -> Uint64Tensor, concrete, detail::reveal_logical),
  (HostPlacement, (Float32Tensor) -> Float32Tensor, concrete, detail::reveal_logical),
  (HostPlacement, (Float64Tensor) -> Float64Tensor, concrete, detail::reveal_logical),
  (HostPlacement, (Tensor) -> Tensor, concrete, detail::on_dtype<Reveal>),
);
// clang-format on

}  // namespace kerntab
