#pragma once

/// What ops can learn of public floats, alike in one process and in a trace.

#include <kerntab/math/protocol/room.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/tensor/fixed_point.hpp>

namespace kerntab::detail::ops {

/// RingEncodeNearest on a host, or on each copy of a mirrored value.
template <class Ring, class Session, class T>
auto nearest_ring(Session& session, const T& x, std::uint32_t exponent, std::uint32_t integral,
                  decimal_use use) {
  const RingEncodeNearest encode{exponent, integral, static_cast<std::uint32_t>(use)};
  return ops::on_each_part(x,
                           [&](const auto& part) { return compute<Ring>(session, encode, part); });
}

/// What the numbers of a public constant have in common.
struct public_numbers {
  explicit public_numbers(const ndarray<double>& numbers) {
    for (const double one : numbers.to_vector()) {
      most = std::max(most, std::abs(one));
      if (one == 0) continue;
      least = std::min(least, std::abs(one));
      // A longer float may print as a decimal that it is not exactly.
      if (one != std::floor(one)) is_whole = false;
      if (one != std::floor(one) &&
          (std::abs(one) >= 0x1p16 || one * 0x1p10 != std::floor(one * 0x1p10)))
        is_short = false;
    }
  }

  double most = 0;
  double least = 0x1p256;  ///< Of those that are not zero.
  bool is_whole = true;
  bool is_short = true;  ///< Each is exact with ten fractional bits.
};

/// Empty where a trace cannot tell, since mirrored floats may come from an input.
template <class Session, class Float>
std::optional<public_numbers> numbers_in(Session& session, const Mirrored<Float>& x) {
  if constexpr (has_all_data<Session>) {
    return public_numbers(cast_elements<double>(x.copy(0), ""));
  } else if constexpr (requires { session.known_numbers({}); }) {
    if (const auto numbers = session.known_numbers(x.copy(0).as_handle()))
      return public_numbers(*numbers);
  }
  return std::nullopt;
}

}  // namespace kerntab::detail::ops
