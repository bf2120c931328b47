#pragma once

// Fixed precision in any base, over whatever holds 64-bit ring elements.

#include <cstdint>
#include <kerntab/additive.hpp>
#include <kerntab/wrapper.hpp>

namespace syft {

using namespace kerntab;

/// A ring tensor, or shares or wrappers of one.
template <class T>
inline constexpr bool holds_ring64 = std::is_same_v<T, HostRing64Tensor>;
template <template <class> class Around, class Inside>
inline constexpr bool holds_ring64<Around<Inside>> = holds_ring64<Inside>;
template <class Ring>
inline constexpr bool holds_ring64<Fixed<Ring>> = false;

// [wrapper]
/// Each element is a number times base^digits.
template <class Child>
struct FixedPrecision {
  Child child;
  std::uint64_t base;
  std::uint32_t digits;

  KERNTAB_WRAPPER(FixedPrecision, (child, base, digits), IndexAxis, Slice, Concat, ShapeOp, Add,
                  Sub, Neg, Identity, Share, Reveal, RepToAdt, AdtToRep);

  template <class T>
  static constexpr bool wraps = holds_ring64<T>;
};
// [wrapper]

using HostFixedPrecision = FixedPrecision<HostRing64Tensor>;

KERNTAB_OP(FixPrecision, fix_precision, (std::uint64_t, base), (std::uint32_t, digits));
KERNTAB_OP(FloatPrecision, float_precision);

auto to_fixed(auto& session, const HostPlacement& host, std::uint64_t base, std::uint32_t digits,
              const auto& x) {
  auto ring =
      ring_fixedpoint_encode.as<HostRing64Tensor>(session, host, base, digits, std::nullopt, x);
  return FixedPrecision<decltype(ring)>{ring, base, digits};
}

template <class Ring>
auto to_float(auto& session, const HostPlacement& host, const FixedPrecision<Ring>& x) {
  return ring_fixedpoint_decode.as<HostFloat64Tensor>(session, host, x.base, x.digits, x.child);
}

// [override]
/// The forwarded Add would refuse operands whose digits differ. This one gives the finer of them.
template <class Ring>
FixedPrecision<Ring> add_aligned(auto& session, const HostPlacement& host,
                                 const FixedPrecision<Ring>& x, const FixedPrecision<Ring>& y) {
  if (x.base != y.base) throw error("the operands have different bases");
  if (x.digits < y.digits) return add_aligned(session, host, y, x);
  std::uint64_t factor = 1;
  for (std::uint32_t digit = y.digits; digit != x.digits; ++digit) factor *= x.base;
  const Ring factors =
      fill.as<HostRing64Tensor>(session, host, factor, shape_of(session, host, y.child));
  return x.with_child(add(session, host, x.child, mul(session, host, y.child, factors)));
}

// clang-format off
KERNTAB_KERNELS(AlignedAddRows, Add,
  (HostPlacement, (HostFixedPrecision, HostFixedPrecision) -> HostFixedPrecision, concrete, add_aligned),
);
// clang-format on
// [override]

// clang-format off
KERNTAB_KERNELS(FixPrecisionRows, FixPrecision,
  (HostPlacement, (HostFloat64Tensor) -> HostFixedPrecision, hybrid, to_fixed),
);
KERNTAB_KERNELS(FloatPrecisionRows, FloatPrecision,
  (HostPlacement, (HostFixedPrecision) -> HostFloat64Tensor, concrete, to_float),
);
// clang-format on

// [registry]
struct OwnRows
    : registry<builtin_with_additive, AlignedAddRows, FixPrecisionRows, FloatPrecisionRows> {};
struct FixedPrecisionKernels : with_wrapper<OwnRows, FixedPrecision> {};
// [registry]

}  // namespace syft
