#pragma once

#include <cstddef>
#include <kerntab/math/protocol/selection.hpp>
#include <optional>

namespace kerntab::detail::ops {

template <class T>
struct winners {
  Replicated<T> values;
  std::optional<Replicated<T>> places;
};
template <class T>
winners(Replicated<T>, std::optional<Replicated<T>>) -> winners<T>;

/// The first maximum of the `count` entries along an axis, which keeps the length 1; and its place,
/// if `places` starts as zeros. `width` is that of `is_less`. A later entry must be larger by
/// more than `margin`.
template <class Session, class T>
winners<T> tournament(Session& session, winners<T> left, std::size_t axis, std::size_t count,
                      unsigned width, double margin = 0) {
  if (count == 0) fail({"upmost_index must be at least 1"});
  // Entry j is the winner of the `block` entries from j * block on, with its place among those.
  for (std::size_t block = 1; count > 1; block *= 2, count = (count + 1) / 2) {
    const std::size_t paired = count - count % 2;
    const auto earlier = [&](const Replicated<T>& x) {
      return math::entries(session, x, 0, paired, 2, axis);
    };
    const auto later = [&](const Replicated<T>& x) {
      return math::entries(session, x, 1, paired, 2, axis);
    };
    const Replicated<T> first = earlier(left.values);
    const Replicated<T> second = later(left.values);
    const auto second_wins = math::is_less(
        session, compute(session, Affine{1, static_cast<int128>(margin)}, first), second, width);
    const auto advance = [&](Replicated<T>& all, const Replicated<T>& if_second,
                             const Replicated<T>& if_first) {
      const Replicated<T> won = math::either(session, second_wins, if_second, if_first);
      all = paired == count
                ? won
                : math::joined_along(session, won,
                                     math::entries(session, all, paired, count, 1, axis), axis);
    };
    advance(left.values, second, first);
    if (!left.places) continue;
    const Replicated<T> further = compute(session, Affine{1, block}, later(*left.places));
    advance(*left.places, further, earlier(*left.places));
  }
  return left;
}

}  // namespace kerntab::detail::ops
