#pragma once

/// The rules by which fixed-point operands go together.

#include <cstdint>
#include <kerntab/math/basic_ops.hpp>
#include <kerntab/protocol/ring.hpp>
#include <optional>

namespace kerntab::detail::ops {

/// The width of the ring under a tensor of any placement and session.
template <class T>
constexpr unsigned width_under() {
  using plain = row_value_t<T>;
  if constexpr (host_tensor<plain>) {
    return ring_width<plain>;
  } else {
    return width_under<mp::mp_back<plain>>();
  }
}

/// `needed` counts the sign.
inline void require_room(precision bits, std::uint64_t needed, unsigned width) {
  if (needed > width) {
    fail({"at the precision ", to_string(bits), " this needs a ring of ", needed,
          " bits, and it has ", width,
          width == 64 ? "; use Fixed128, or fewer bits" : "; use fewer bits"});
  }
}

/// The bits that a number of this precision takes, with its sign and `extra` more.
inline unsigned bits_needed(precision bits, unsigned extra, unsigned width) {
  const std::uint64_t needed = std::uint64_t{bits.integral} + bits.fractional + 1 + extra;
  require_room(bits, needed, width);
  return static_cast<unsigned>(needed);
}

/// The most fractional bits of numbers whose product is made in limbs. See limbs.hpp.
inline constexpr unsigned most_limb_bits = 60;

/// Whether the 128-bit ring holds a product of these numbers only when it is made in limbs.
inline bool needs_limbs(precision bits) {
  return bits.fractional <= most_limb_bits &&
         bits.integral + std::uint64_t{2} * bits.fractional + 2 > 128;
}

/// The integral bits that every test accepts. With limbs, that is all that the ring has room for.
inline unsigned held_integral(precision bits) {
  return needs_limbs(bits) ? std::max(bits.integral, 107 - bits.fractional) : bits.integral;
}

/// Whether numbers of this precision come and go as int64, and not as float64.
inline bool holds_integers(precision bits) { return bits.fractional == 0 && bits.integral < 64; }

/// That of a product before it is truncated, which needs one spare bit.
inline precision product_precision(precision bits, unsigned width) {
  require_room(bits, bits.integral + std::uint64_t{2} * bits.fractional + 2, width);
  return {bits.integral, 2 * bits.fractional};
}

inline precision truncated_precision(precision bits, std::uint32_t amount) {
  if (amount > bits.fractional)
    fail({"cannot drop ", amount, " of the ", bits.fractional, " fractional bits"});
  return {bits.integral, bits.fractional - amount};
}

/// The precision of ring elements that come from outside, which only their maker knows.
inline precision told_precision(std::optional<std::uint32_t> integral,
                                std::optional<std::uint32_t> fractional, unsigned width) {
  if (!integral || !fractional) {
    fail({"this must be told how its numbers were encoded, as in {integral_precision = ",
          width == 64 ? "14" : "24", ", fractional_precision = ", width == 64 ? "23}" : "40}"});
  }
  bits_needed({*integral, *fractional}, 0, width);
  return {*integral, *fractional};
}

/// What a host encodes floats at when nothing gives it a precision, as moose does.
template <class T>
inline constexpr precision usual_precision =
    width_under<T>() == 64 ? precision{14, 23} : precision{24, 40};

}  // namespace kerntab::detail::ops
