#pragma once

#include <concepts>
#include <cstddef>
#include <kerntab/table/macros.hpp>
#include <kerntab/values/host.hpp>
#include <kerntab/values/placement.hpp>
#include <utility>

namespace kerntab {

namespace detail {

/// The parts of a value on three parties. To copy or destroy them all is much code, which is kept
/// out of line so that it is not repeated in each kernel.
template <class Part, std::size_t Count>
struct party_parts {
  template <class Make, std::size_t... At>
  party_parts(Make& make, std::index_sequence<At...> /*parties*/) : at{make(At)...} {}

  template <class Make, std::size_t... At>
    requires(Count == 6)
  party_parts(Make& make, std::index_sequence<At...> /*shares*/) : at{make(At / 2, At % 2)...} {}

  [[gnu::noinline]] party_parts(const party_parts&) = default;
  [[gnu::noinline]] party_parts(party_parts&&) = default;
  party_parts& operator=(const party_parts&) = default;
  party_parts& operator=(party_parts&&) = default;
  [[gnu::noinline]] ~party_parts() = default;

  Part at[Count];
};

}  // namespace detail

/// A secret x = x0 + x1 + x2 (xor for bits). Any two parties can rebuild it; one learns nothing.
///
///                 slot 0   slot 1
///     party 0       x0       x1
///     party 1       x1       x2
///     party 2       x2       x0
template <class Share>
class Replicated {
 public:
  template <template <class> class Part>
  using rebind = Replicated<Part<Share>>;

  /// Holds `make(party, slot)` for each party and slot, called in the order of the table above.
  template <std::invocable<std::size_t, std::size_t> Make>
  Replicated(const ReplicatedPlacement& placement, Make make)
      : shares_(make, std::make_index_sequence<6>{}), placement_(placement) {}

  /// x_(party + slot), as `party` holds it. Parties count round, and `slot` is 0 or 1.
  [[nodiscard]] const Share& share(std::size_t party, std::size_t slot) const {
    return shares_.at[party % 3 * 2 + slot % 2];
  }
  [[nodiscard]] const ReplicatedPlacement& placement() const { return placement_; }

  /// Shapes are public.
  [[nodiscard]] const extents& shape() const
    requires requires(const Share& part) { part.shape(); }
  {
    return shares_.at[0].shape();
  }

 private:
  detail::party_parts<Share, 6> shares_;
  ReplicatedPlacement placement_;
};

template <class Share>
inline constexpr bool may_borrow<Replicated<Share>> = may_borrow<Share>;

template <class Make>
Replicated(const ReplicatedPlacement&, Make)
    -> Replicated<std::remove_cvref_t<std::invoke_result_t<Make, std::size_t, std::size_t>>>;

/// A public value, of which each of the three parties of `Placement` holds a copy.
template <class Placement, class Copy>
class Copies {
 public:
  template <template <class> class Part>
  using rebind = Copies<Placement, Part<Copy>>;

  /// Holds `make(party)` for each party.
  template <std::invocable<std::size_t> Make>
  Copies(const Placement& placement, Make make)
      : copies_(make, std::make_index_sequence<3>{}), placement_(placement) {}

  /// Parties count round.
  [[nodiscard]] const Copy& copy(std::size_t party) const { return copies_.at[party % 3]; }
  [[nodiscard]] const Placement& placement() const { return placement_; }

  [[nodiscard]] const extents& shape() const
    requires requires(const Copy& part) { part.shape(); }
  {
    return copies_.at[0].shape();
  }

 private:
  detail::party_parts<Copy, 3> copies_;
  Placement placement_;
};

template <class Placement, class Copy>
inline constexpr bool may_borrow<Copies<Placement, Copy>> = may_borrow<Copy>;

template <class Placement, class Make>
Copies(const Placement&, Make)
    -> Copies<Placement, std::remove_cvref_t<std::invoke_result_t<Make, std::size_t>>>;

/// Secrets that three parties share, and the shape of one, which is public.
KERNTAB_TYPE(ReplicatedBitTensor, Replicated<HostBitTensor>);
KERNTAB_TYPE(ReplicatedRing64Tensor, Replicated<HostRing64Tensor>);
KERNTAB_TYPE(ReplicatedRing128Tensor, Replicated<HostRing128Tensor>);
KERNTAB_TYPE(ReplicatedShape, Copies<ReplicatedPlacement, HostShape>);

/// Public values, of which each of three parties has a copy.
KERNTAB_TYPE(Mirrored3BitTensor, Copies<Mirrored3Placement, HostBitTensor>);
KERNTAB_TYPE(Mirrored3Float32, Copies<Mirrored3Placement, HostFloat32Tensor>);
KERNTAB_TYPE(Mirrored3Float64, Copies<Mirrored3Placement, HostFloat64Tensor>);
KERNTAB_TYPE(Mirrored3Ring64Tensor, Copies<Mirrored3Placement, HostRing64Tensor>);
KERNTAB_TYPE(Mirrored3Ring128Tensor, Copies<Mirrored3Placement, HostRing128Tensor>);

}  // namespace kerntab
