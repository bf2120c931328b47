#pragma once

#include <array>
#include <cstddef>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/type_name.hpp>
#include <kerntab/values/role.hpp>
#include <optional>
#include <string>

namespace kerntab {

/// One named role.
class HostPlacement {
 public:
  explicit HostPlacement(role owner) : owner_(owner) {}

  [[nodiscard]] role owner() const { return owner_; }
  [[nodiscard]] std::string describe() const {
    return detail::join({"HostPlacement(", owner_.name(), ")"});
  }

  friend bool operator==(const HostPlacement&, const HostPlacement&) = default;

 private:
  role owner_;
};

namespace detail {

/// The base of a placement that is made of any number of hosts.
struct role_list {};

template <class Derived>
class three_roles {
 public:
  three_roles(HostPlacement a, HostPlacement b, HostPlacement c) : hosts_{a, b, c} {
    if (a == b || b == c || c == a) fail({describe(), " needs three distinct roles"});
  }
  three_roles(role a, role b, role c)
      : three_roles(HostPlacement(a), HostPlacement(b), HostPlacement(c)) {}

  /// Parties count round, so `host(party + 1)` is the next one.
  [[nodiscard]] HostPlacement host(std::size_t party) const { return hosts_[party % 3]; }

  [[nodiscard, gnu::noinline]] std::optional<std::size_t> party_of(
      const HostPlacement& placement) const {
    for (std::size_t party = 0; party != 3; ++party) {
      if (hosts_[party] == placement) return party;
    }
    return std::nullopt;
  }

  [[nodiscard, gnu::cold]] std::string describe() const {
    return join({type_name<Derived>, "(", hosts_[0].owner().name(), ", ", hosts_[1].owner().name(),
                 ", ", hosts_[2].owner().name(), ")"});
  }

  [[gnu::noinline]] friend bool operator==(const three_roles& a, const three_roles& b) {
    return a.hosts_[0] == b.hosts_[0] && a.hosts_[1] == b.hosts_[1] && a.hosts_[2] == b.hosts_[2];
  }

 private:
  std::array<HostPlacement, 3> hosts_;
};

}  // namespace detail

/// Three distinct roles that hold secrets as replicated shares. Their order matters.
struct ReplicatedPlacement : detail::three_roles<ReplicatedPlacement> {
  using three_roles::three_roles;
};

/// Three distinct roles that each hold a copy of a public value.
struct Mirrored3Placement : detail::three_roles<Mirrored3Placement> {
  using three_roles::three_roles;
};

}  // namespace kerntab
