#pragma once

#include <algorithm>
#include <concepts>
#include <initializer_list>
#include <kerntab/table/macros.hpp>
#include <kerntab/values/host.hpp>
#include <kerntab/values/placement.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kerntab {

/// The most roles that an additive placement may have.
inline constexpr std::size_t max_additive_parties = 256;

/// Two or more distinct roles that hold secrets as additive shares. Their order matters.
class AdditivePlacement : detail::role_list {
 public:
  explicit AdditivePlacement(std::vector<HostPlacement> parties) : hosts_(std::move(parties)) {
    if (hosts_.size() < 2 || hosts_.size() > max_additive_parties)
      detail::fail(
          {"an AdditivePlacement has 2 to ", max_additive_parties, " roles, not ", hosts_.size()});
    for (std::size_t party = 0; party != hosts_.size(); ++party) {
      if (party_of(hosts_[party]) != party) detail::fail({describe(), " needs distinct roles"});
    }
  }
  template <std::convertible_to<role>... Rest>
  AdditivePlacement(role first, role second, const Rest&... rest)
      : AdditivePlacement(
            std::vector{HostPlacement(first), HostPlacement(second), HostPlacement(rest)...}) {}

  [[nodiscard]] std::size_t size() const { return hosts_.size(); }

  /// Parties count round.
  [[nodiscard]] HostPlacement host(std::size_t party) const { return hosts_[party % size()]; }

  [[nodiscard]] std::optional<std::size_t> party_of(const HostPlacement& placement) const {
    const auto found = std::find(hosts_.begin(), hosts_.end(), placement);
    if (found == hosts_.end()) return std::nullopt;
    return found - hosts_.begin();
  }

  [[nodiscard]] std::string describe() const {
    std::string text = "AdditivePlacement(";
    for (const HostPlacement& one : hosts_) text.append(one.owner().name()).append(", ");
    return text.replace(text.size() - 2, 2, ")");
  }

  friend bool operator==(const AdditivePlacement& a, const AdditivePlacement& b) {
    return a.hosts_ == b.hosts_;
  }

 private:
  std::vector<HostPlacement> hosts_;
};

/// A secret that is the sum (xor for bits) of one share per party. It takes all of them to rebuild
/// it.
template <class Share>
class Additive {
 public:
  template <template <class> class Part>
  using rebind = Additive<Part<Share>>;

  /// Holds `make(party)` for each party, called in order.
  template <std::invocable<std::size_t> Make>
  Additive(const AdditivePlacement& placement, Make make) : placement_(placement) {
    shares_.reserve(placement.size());
    for (std::size_t party = 0; party != placement.size(); ++party) shares_.push_back(make(party));
  }

  /// Parties count round.
  [[nodiscard]] const Share& share(std::size_t party) const {
    return shares_[party % shares_.size()];
  }
  [[nodiscard]] const AdditivePlacement& placement() const { return placement_; }

  /// Shapes are public.
  [[nodiscard]] const extents& shape() const
    requires requires(const Share& part) { part.shape(); }
  {
    return shares_[0].shape();
  }

 private:
  std::vector<Share> shares_;
  AdditivePlacement placement_;
};

template <class Share>
inline constexpr bool may_borrow<Additive<Share>> = may_borrow<Share>;

template <class Make>
Additive(const AdditivePlacement&, Make)
    -> Additive<std::remove_cvref_t<std::invoke_result_t<Make, std::size_t>>>;

/// Secrets as one additive share for each party.
KERNTAB_TYPE(AdditiveBitTensor, Additive<HostBitTensor>);
KERNTAB_TYPE(AdditiveRing64Tensor, Additive<HostRing64Tensor>);
KERNTAB_TYPE(AdditiveRing128Tensor, Additive<HostRing128Tensor>);

}  // namespace kerntab
