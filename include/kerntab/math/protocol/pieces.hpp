#pragma once

/// A protocol holds a ring element for each bit of each number. Where one process has all three
/// parties' shares, it therefore works through a large tensor in pieces.

#include <concepts>
#include <cstddef>
#include <kerntab/tensor/concatenate.hpp>
#include <kerntab/tensor/view_plan.hpp>
#include <kerntab/values/replicated.hpp>
#include <tuple>
#include <vector>

namespace kerntab::detail::ops {

/// How many elements a function takes at once.
inline constexpr std::size_t piece_size = 1U << 13U;

template <host_tensor T, std::invocable<const T&> Change>
Replicated<T> with_each_share(const Replicated<T>& x, Change change) {
  return {x.placement(), [&](std::size_t party, std::size_t slot) {
            return T(x.placement().host(party), change(x.share(party, slot)));
          }};
}

template <class T>
ndarray<T> in_shape(const ndarray<T>& x, const extents& shape) {
  if (const auto plan = reshaped(view_plan::of(x), shape)) return plan->applied_to(x);
  return ops::in_shape(x.copy(), shape);
}

/// `act(pieces...)` for each `most` elements of the operands, which have one shape. The results are
/// joined along `axis`, and given this shape.
template <class Act, host_tensor First, host_tensor... Rest>
auto in_pieces(std::size_t most, std::size_t axis, const extents& shape, Act act,
               const Replicated<First>& first, const Replicated<Rest>&... rest) {
  const std::size_t count = element_count(first.shape());
  const auto flat = [&](const auto& x) {
    return ops::with_each_share(x, [&](const auto& one) { return ops::in_shape(one, {count}); });
  };
  const std::tuple operands{flat(first), flat(rest)...};
  std::vector<decltype(act(first, rest...))> results;
  for (std::size_t start = 0; start < count; start += most) {
    const SliceInfo range = SliceInfo::numpy(
        {{static_cast<std::int64_t>(start), static_cast<std::int64_t>(start + most), 1}});
    const auto piece = [&](const auto& x) {
      return ops::with_each_share(x, [&](const auto& one) { return one.slice(range); });
    };
    results.push_back(std::apply([&](const auto&... x) { return act(piece(x)...); }, operands));
  }
  return Replicated(first.placement(), [&](std::size_t party, std::size_t slot) {
    std::vector<std::remove_cvref_t<decltype(results[0].share(0, 0))>> parts;
    parts.reserve(results.size());
    for (const auto& one : results) parts.push_back(one.share(party, slot));
    using share = typename decltype(parts)::value_type;
    return share(first.placement().host(party),
                 ops::in_shape(concatenate(std::span<const share>(parts), axis), shape));
  });
}

}  // namespace kerntab::detail::ops
