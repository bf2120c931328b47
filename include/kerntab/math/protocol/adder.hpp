#pragma once

/// Circuits on shared bits. The bits of a number lie along axis 0, lowest first, so that each gate
/// works on 64 numbers a word.

#include <cstddef>
#include <cstdint>
#include <kerntab/math/protocol/halves.hpp>
#include <vector>

namespace kerntab::math {

/// Shared bits, as a kernel holds them.
template <class Session>
using shared_bits = Replicated<value_t<Session, HostBitTensor>>;

/// The entries `first`, `first + step`, ... below `end` along an axis.
template <class Session, class T>
T entries(Session& session, const T& x, std::size_t first, std::size_t end, std::int64_t step = 1,
          std::size_t axis = 0) {
  if (axis >= max_rank) detail::fail({"axis ", axis, " is out of range for any tensor"});
  std::vector<slice_range> ranges(axis);
  ranges.push_back({static_cast<std::int64_t>(first), static_cast<std::int64_t>(end), step});
  return compute(session, Slice{SliceInfo(slice_rule::numpy, std::span<const slice_range>(ranges))},
                 x);
}

/// Concat of two tensors.
template <class Session, class T>
[[gnu::noinline]] T joined_along(Session& session, const T& first, const T& second,
                                 std::size_t axis = 0) {
  const value_t<Session, T> parts[] = {first, second};
  return structure_of(concat(session, first.placement(), axis, parts));
}

/// `op` of all `count` entries along axis 0, as a balanced tree. The axis keeps the length 1.
template <class Session, class Op, class T>
T fold_entries(Session& session, const Op& op, T x, std::size_t count) {
  for (; count > 1; count = (count + 1) / 2) {
    const std::size_t half = count / 2;
    const T low = math::entries(session, x, 0, half);
    const T both = compute(session, op, low, math::entries(session, x, half, 2 * half));
    x = count % 2 == 0
            ? both
            : math::joined_along(session, both, math::entries(session, x, count - 1, count));
  }
  return x;
}

}  // namespace kerntab::math

namespace kerntab::detail::ops {

/// For each place of a sum, whether it makes a carry, and whether it passes one on.
template <class Bits>
struct carries {
  Replicated<Bits> made;
  Replicated<Bits> passed;
};

/// The lowest `width` bits of each half of `x`.
template <class Session, class T, class Bits = value_t<Session, HostBitTensor>>
per_party<Bits> bits_of_halves(Session& session, const per_party<T>& halves, unsigned width) {
  return {halves.placement(),
          [&](std::size_t party) { return compute(session, LowBits{width}, halves.copy(party)); }};
}

/// Of the sum of two halves. No carry leaves the top place, so `made` has one entry fewer.
template <class Session, class Bits>
carries<Bits> add_halves(Session& session, const per_party<Bits>& halves, std::size_t width) {
  const Replicated<Bits> differing = math::from_halves(session, halves);
  const per_party<Bits> terms(halves.placement(), [&](std::size_t party) {
    Bits own = math::entries(session, halves.copy(party), 0, width - 1);
    if (party == 2) return own;
    return compute(session, And{}, own,
                   math::entries(session, differing.share(party, party), 0, width - 1));
  });
  return {math::from_two_terms(session, terms), differing};
}

/// The top bit of the sum. Neighbouring runs of places merge until one is left.
template <class Session, class Bits>
Replicated<Bits> top_of_sum(Session& session, carries<Bits> runs, std::size_t width) {
  const Replicated<Bits> top = compute(session, IndexAxis{0, width - 1}, runs.passed);
  for (std::size_t count = width - 1; count > 1; count = (count + 1) / 2) {
    const std::size_t odd = count % 2;  // The lowest run then waits for the next level.
    const auto lower = [&](const auto& x) { return math::entries(session, x, odd, count, 2); };
    const auto upper = [&](const auto& x) { return math::entries(session, x, odd + 1, count, 2); };
    const auto with_odd = [&](const Replicated<Bits>& old, const Replicated<Bits>& merged) {
      return odd == 0 ? merged
                      : math::joined_along(session, math::entries(session, old, 0, 1), merged);
    };
    const Replicated<Bits> passes = upper(runs.passed);
    const Replicated<Bits> through = compute(session, And{}, passes, lower(runs.made));
    runs.made = with_odd(runs.made, compute(session, Xor{}, through, upper(runs.made)));
    if (count > 2)
      runs.passed = with_odd(runs.passed, compute(session, And{}, passes, lower(runs.passed)));
  }
  return compute(session, Xor{}, top, compute(session, IndexAxis{0, 0}, runs.made));
}

/// Every bit of the sum, by the adder of Kogge and Stone.
template <class Session, class Bits>
Replicated<Bits> whole_sum(Session& session, const carries<Bits>& places, std::size_t width) {
  const std::size_t count = width - 1;
  Replicated<Bits> made = places.made;
  // Before each level, entry j is of the run that ends at place j + distance.
  Replicated<Bits> passed = math::entries(session, places.passed, 1, count);
  for (std::size_t distance = 1; distance < count; distance *= 2) {
    const Replicated<Bits> through =
        compute(session, And{}, passed, math::entries(session, made, 0, count - distance));
    const Replicated<Bits> upper =
        compute(session, Xor{}, through, math::entries(session, made, distance, count));
    made = math::joined_along(session, math::entries(session, made, 0, distance), upper);
    if (2 * distance >= count) break;
    const Replicated<Bits> earlier = math::entries(session, passed, 0, count - 2 * distance);
    passed = compute(session, And{}, earlier,
                     math::entries(session, passed, distance, count - distance));
  }
  const Replicated<Bits> upper =
      compute(session, Xor{}, made, math::entries(session, places.passed, 1, width));
  return math::joined_along(session, math::entries(session, places.passed, 0, 1), upper);
}

template <class Session, class T>
auto carries_of(Session& session, const Replicated<T>& x, unsigned width) {
  if (width < 2 || width > ring_width<T>)
    fail({"a number of ", width, " bits does not fit a ring of ", ring_width<T>,
          ", or has no bit beside its sign"});
  return detail::ops::add_halves(
      session, detail::ops::bits_of_halves(session, math::halves_of(session, x), width), width);
}

}  // namespace kerntab::detail::ops

namespace kerntab::math {

/// 1 where `x` is negative. It must fit `width` bits, with its sign.
template <class Session, class T>
shared_bits<Session> is_negative(Session& session, const Replicated<T>& x, unsigned width) {
  return detail::ops::top_of_sum(session, detail::ops::carries_of(session, x, width), width);
}

/// 1 where `x` is less than `y`. Their difference must fit `width` bits, unless that is more than
/// the ring has: where the signs differ, that of `x` then decides.
template <class Session, class T>
shared_bits<Session> is_less(Session& session, const Replicated<T>& x, const Replicated<T>& y,
                             unsigned width) {
  const auto sign_of = [&](const Replicated<T>& z) {
    return math::is_negative(session, z, std::min(width, ring_width<T>));
  };
  shared_bits<Session> below = sign_of(math::minus(session, x, y));
  if (width <= ring_width<T>) return below;
  const shared_bits<Session> left = sign_of(x);
  const shared_bits<Session> differ = compute(session, Xor{}, left, sign_of(y));
  return compute(session, Xor{}, below,
                 compute(session, And{}, differ, compute(session, Xor{}, left, below)));
}

/// No carry reaches it, so nothing is sent.
template <class Session, class T>
shared_bits<Session> lowest_bit(Session& session, const Replicated<T>& x) {
  return {x.placement(), [&](std::size_t party, std::size_t slot) {
            return compute(session, IndexAxis{0, 0},
                           compute(session, LowBits{1}, x.share(party, slot)));
          }};
}

/// The lowest `width` bits of `x`.
template <class Session, class T>
shared_bits<Session> bits_of(Session& session, const Replicated<T>& x, unsigned width) {
  return detail::ops::whole_sum(session, detail::ops::carries_of(session, x, width), width);
}

/// 1 where all `count` bits along axis 0 are 0.
template <class Session, class Bits>
Replicated<Bits> none_set(Session& session, const Replicated<Bits>& x, std::size_t count) {
  const Replicated<Bits> clear = compute(session, Neg{}, x);
  return compute(session, IndexAxis{0, 0}, math::fold_entries(session, And{}, clear, count));
}

/// 1 where the lowest `width` bits of `x` are 0. Then one half is minus the other, which needs no
/// adder to see.
template <class Session, class T>
shared_bits<Session> is_zero(Session& session, const Replicated<T>& x, unsigned width) {
  const per_party<T> halves = math::halves_of(session, x);
  const per_party<T> opposed = at_parties(x.placement(), halves.copy(0), halves.copy(1),
                                          compute(session, Neg{}, halves.copy(2)));
  return math::none_set(
      session, math::from_halves(session, detail::ops::bits_of_halves(session, opposed, width)),
      width);
}

}  // namespace kerntab::math
