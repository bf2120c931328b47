#pragma once

#include <algorithm>
#include <cstddef>
#include <kerntab/kernels/basic_ops.hpp>
#include <kerntab/protocol/aes.hpp>
#include <optional>
#include <type_traits>
#include <vector>

namespace kerntab {

/// One mask, which each of its holders can draw and nobody else can. It has a nonce of its own.
///
/// A symbolic session makes one key for each set of holders, so a lowered program sends it once.
/// An eager session sends nothing, and takes a fresh key every time: then no copy of the session,
/// and no `fork`, can repeat a mask.
template <class Session, class T>
class mask_source {
 public:
  /// The first holder makes the key.
  mask_source(Session& session, std::vector<HostPlacement> holders)
      : session_(&session),
        holders_(std::move(holders)),
        key_(key_of_holders()),
        nonce_(block_of(session.next_nonce())) {}

  /// For the two parties who hold the share x_part: `part` and the one before it.
  mask_source(Session& session, const ReplicatedPlacement& placement, std::size_t part)
      : mask_source(session, {placement.host(part), placement.host(part + 2)}) {}

  /// What the mask is drawn from, on one of its holders.
  value_t<Session, HostSeed> seed(const HostPlacement& host) {
    require_holder(host);
    return derive_seed(*session_, host, nonce_, key_);
  }

  /// Every draw must ask for the same shape.
  T draw(const HostPlacement& host, const value_t<Session, HostShape>& shape) {
    require_holder(host);
    // Where values are real, all hosts are in this process and can hold one buffer. A lowered
    // program must not do that: it would send the mask where the key is enough.
    constexpr bool eager = std::is_same_v<T, row_value_t<T>>;
    if (eager && mask_) return identity(*session_, host, *mask_);
    return mask_.emplace(sample_seeded.as<T>(*session_, host, std::nullopt, shape, seed(host)));
  }

  /// The mask, on the host of `x` and in its shape.
  T draw_like(const T& x) { return draw(x.placement(), shape_of(*session_, x.placement(), x)); }

 private:
  void require_holder(const HostPlacement& host) const {
    if (std::find(holders_.begin(), holders_.end(), host) == holders_.end())
      detail::fail({host.owner().name(), " is not among the holders of this mask"});
  }

  value_t<Session, HostPrfKey> key_of_holders() {
    if (holders_.empty()) detail::fail({"a mask needs a holder"});
    const auto fresh = [&] { return prf_key_gen(*session_, holders_.front()); };
    if constexpr (requires { session_->kerntab_keys; }) {
      std::string name;
      for (const HostPlacement& one : holders_) name.append(one.owner().name()) += ' ';
      auto& keys = session_->kerntab_keys;
      if (!keys.contains(name)) keys.emplace(name, fresh().as_handle());
      return {keys.at(name), holders_.front()};
    } else {
      return fresh();
    }
  }

  Session* session_;
  std::vector<HostPlacement> holders_;
  value_t<Session, HostPrfKey> key_;
  block nonce_;
  std::optional<T> mask_;
};

}  // namespace kerntab
