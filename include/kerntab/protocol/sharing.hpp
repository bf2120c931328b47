#pragma once

/// Into replicated shares, and out of them.

#include <cstddef>
#include <kerntab/protocol/mask_source.hpp>
#include <kerntab/protocol/ring.hpp>
#include <kerntab/values/replicated.hpp>

namespace kerntab {
namespace detail {

/// The owner is party j. It may know x, so one mask is enough: x_j = r, x_(j+1) = x - r and
/// x_(j+2) = 0. Of the others, one holds only r and the other only x - r.
template <class Session, class T>
Replicated<T> share_from_party(Session& session, const ReplicatedPlacement& placement,
                               std::size_t owner, const T& x) {
  const HostPlacement dealer = placement.host(owner);
  const auto shape = shape_of(session, dealer, x);
  mask_source<Session, T> source(session, placement, owner);
  const T mask = source.draw(dealer, shape);
  const T masked = sub_shares<T>(session, dealer, x, mask);
  return {placement, [&](std::size_t party, std::size_t slot) -> T {
            const HostPlacement host = placement.host(party);
            switch ((party + slot + 3 - owner) % 3) {
              case 0: return party == owner ? mask : source.draw(host, shape);
              case 1: return party == owner ? masked : identity(session, host, masked);
              default: return zero_share<T>(session, host, shape);
            }
          }};
}

/// No party may know x, so x0 and x1 are both masks, and x2 = x - x0 - x1.
template <class Session, class T>
Replicated<T> share_from_outside(Session& session, const ReplicatedPlacement& placement,
                                 const T& x) {
  const HostPlacement dealer = x.placement();
  const auto shape = shape_of(session, dealer, x);
  mask_source<Session, T> sources[] = {{session, {dealer, placement.host(0), placement.host(2)}},
                                       {session, {dealer, placement.host(1), placement.host(0)}}};
  T masked = x;
  for (auto& source : sources)
    masked = sub_shares<T>(session, dealer, masked, source.draw(dealer, shape));
  return {placement, [&](std::size_t party, std::size_t slot) -> T {
            const std::size_t part = (party + slot) % 3;
            const HostPlacement host = placement.host(party);
            return part == 2 ? identity(session, host, masked) : sources[part].draw(host, shape);
          }};
}

}  // namespace detail

/// The kernel that shares a host value. `T` has a `placement()`, and host rows for Shape,
/// SampleSeeded, Fill, Sub and Identity.
template <class Session, placed T>
Replicated<T> split_into_shares(Session& session, const ReplicatedPlacement& placement,
                                const T& x) {
  const auto owner = placement.party_of(x.placement());
  return owner ? detail::share_from_party(session, placement, *owner, x)
               : detail::share_from_outside(session, placement, x);
}

/// Sends a host what it lacks of a secret, of which the last share goes through `guard`. A party
/// needs one share from the next. A fourth role gets a sum from party 0 and a share from party 1,
/// under one fresh mask, since it may have dealt the shares that these were made from.
template <class Session, class T, std::invocable<const T&> Guard>
T open_shares(Session& session, const HostPlacement& host, const Replicated<T>& x, Guard guard) {
  const ReplicatedPlacement& placement = x.placement();
  const std::size_t party = placement.party_of(host).value_or(0);
  T held = add_shares<T>(session, placement.host(party), x.share(party, 0), x.share(party, 1));
  T last = x.share(party + 1, 1);
  if constexpr (!has_all_data<Session>) {
    if (!placement.party_of(host)) {
      mask_source<Session, T> mask(session, placement, 1);
      held = add_shares<T>(session, placement.host(0), held, mask.draw_like(held));
      last = sub_shares<T>(session, placement.host(1), last, mask.draw_like(last));
    }
  }
  return add_shares<T>(session, host, held, guard(last));
}

/// The kernel that reveals a `Replicated<T>`. `T` has the host rows that sharing needs, and Add. A
/// session that has `note_reveal(host)` is told.
template <class Session, class T>
T join_shares(Session& session, const HostPlacement& host, const Replicated<T>& x) {
  if constexpr (requires { session.note_reveal(host); }) session.note_reveal(host);
  return kerntab::open_shares(session, host, x, [](const T& last) { return last; });
}

/// Fresh replicated shares, on `to`, of the sum of `term(party)` over the parties of `from`. Each
/// party hides its term under its part of a sharing of zero, and sends it to its two new holders.
template <class T, class Session, std::invocable<std::size_t> Term>
Replicated<T> reshare(Session& session, const ReplicatedPlacement& from,
                      const ReplicatedPlacement& to, Term term) {
  // Key i is known to parties i and i - 1. One adds its mask and the other subtracts it.
  mask_source<Session, T> masks[] = {{session, from, 0}, {session, from, 1}, {session, from, 2}};
  const Copies hidden(from, [&](std::size_t party) {
    const HostPlacement host = from.host(party);
    const T bare = term(party);
    const auto shape = shape_of(session, host, bare);
    const T once = add_shares<T>(session, host, bare, masks[party].draw(host, shape));
    return sub_shares<T>(session, host, once, masks[(party + 1) % 3].draw(host, shape));
  });
  return {to, [&](std::size_t party, std::size_t slot) {
            const T& part = hidden.copy(party + slot);
            return part.placement() == to.host(party) ? part
                                                      : identity(session, to.host(party), part);
          }};
}

}  // namespace kerntab
