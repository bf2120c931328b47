#pragma once

/// Kernels for additive shares among any number of parties.

#include <kerntab/protocol/mask_source.hpp>
#include <kerntab/protocol/ring.hpp>
#include <kerntab/values/additive.hpp>
#include <vector>

namespace kerntab {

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
    mask_source<Session, T> source(session, {dealer, placement.host(keeper + step)});
    rest = sub_shares<T>(session, dealer, rest, source.draw(dealer, shape));
    masks.push_back(source.draw(placement.host(keeper + step), shape));
  }
  return {placement, [&](std::size_t party) -> T {
            if (party == keeper) return identity(session, placement.host(party), rest);
            return masks[(party + placement.size() - keeper - 1) % placement.size()];
          }};
}

/// The sum of the shares, on a host. Each sender shares a fresh mask with the next, so the host
/// learns that sum alone. The last share that is sent goes through `guard`.
template <class Session, class T, std::invocable<const T&> Guard>
T open_shares(Session& session, const HostPlacement& host, const Additive<T>& x, Guard guard) {
  const AdditivePlacement& placement = x.placement();
  const std::optional<std::size_t> own = placement.party_of(host);
  std::vector<T> parts;
  for (std::size_t step = 0; step != placement.size(); ++step)
    parts.push_back(x.share(own.value_or(0) + step));
  if constexpr (!has_all_data<Session>) {
    for (std::size_t at = own ? 1 : 0; at + 1 != parts.size(); ++at) {
      T& first = parts[at];
      T& second = parts[at + 1];
      mask_source<Session, T> mask(session, {first.placement(), second.placement()});
      first = add_shares<T>(session, first.placement(), first, mask.draw_like(first));
      second = sub_shares<T>(session, second.placement(), second, mask.draw_like(second));
    }
  }
  parts.back() = guard(parts.back());
  T sum = parts.front();
  for (std::size_t at = 1; at != parts.size(); ++at)
    sum = add_shares<T>(session, host, sum, parts[at]);
  return sum;
}

/// The kernel that reveals an `Additive<T>`. `T` has the host rows that sharing needs, and Add.
template <class Session, class T>
T join_additive_shares(Session& session, const HostPlacement& host, const Additive<T>& x) {
  if constexpr (requires { session.note_reveal(host); }) session.note_reveal(host);
  return kerntab::open_shares(session, host, x, [](const T& last) { return last; });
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

}  // namespace detail

/// The kernel that calls `Op` on each share of an `Additive<T>`. It is right for any op that is
/// linear.
template <class Op>
inline constexpr detail::per_additive_share_kernel<Op> per_additive_share{};

}  // namespace kerntab
