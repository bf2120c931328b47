#pragma once

/// Types that give a meaning to a ring or bit tensor, their child, wherever that lives.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/macros.hpp>
#include <kerntab/values/host.hpp>
#include <kerntab/values/replicated.hpp>
#include <string>
#include <utility>

namespace kerntab {

/// A fixed-point number lies in [-2^integral, 2^integral) and is a multiple of 2^-fractional.
struct precision {
  std::uint32_t integral = 0;
  std::uint32_t fractional = 0;

  friend bool operator==(precision, precision) = default;
};

/// For example "(14, 23)".
inline std::string to_string(precision bits) {
  return detail::join({"(", bits.integral, ", ", bits.fractional, ")"});
}

/// The precision that holds the numbers of both.
inline precision common_precision(precision x, precision y) {
  if (x.fractional != y.fractional) {
    const bool is_product = x.fractional == 2 * y.fractional || y.fractional == 2 * x.fractional;
    detail::fail({"the operands have the precisions ", to_string(x), " and ", to_string(y),
                  ", whose fractional bits differ",
                  is_product ? "; if one is a product, truncate it with trunc_pr first" : ""});
  }
  return {x.integral > y.integral ? x.integral : y.integral, x.fractional};
}

namespace detail {

template <class Child>
class wrapper_base {
 public:
  explicit wrapper_base(Child&& child) : child_(std::move(child)) {}

  [[nodiscard]] const Child& child() const { return child_; }
  [[nodiscard]] auto placement() const
    requires placed<Child>
  {
    return child_.placement();
  }
  [[nodiscard]] const extents& shape() const
    requires requires(const Child& child) { child.shape(); }
  {
    return child_.shape();
  }

  friend bool operator==(const wrapper_base&, const wrapper_base&) = default;

 private:
  Child child_;
};

}  // namespace detail

/// What is public about fixed-point numbers, besides their precision and their shape.
struct number_facts {
  /// Every number lies in [-bound, bound). This may be above what the precision declares.
  double bound = 0x1p256;
  /// About how many units of the last place rounding has added. It is 0 for exact numbers.
  double error = 0;
  /// For a public constant, the least size of an element that is not zero. Otherwise 0.
  double least = 0;
};

/// The facts of a tensor that has elements of both.
inline number_facts common_facts(const number_facts& x, const number_facts& y) {
  return {std::max(x.bound, y.bound), std::max(x.error, y.error), std::min(x.least, y.least)};
}

/// Fixed-point numbers: each ring element is a number times 2^fractional, in two's complement.
template <class Ring>
class Fixed : public detail::wrapper_base<Ring> {
 public:
  template <template <class> class Part>
  using rebind = Fixed<Part<Ring>>;

  /// Give a `bound` only if every number is sure to lie in [-bound, bound). Without one, the
  /// numbers are checked when an op needs to know their size.
  Fixed(Ring ring, kerntab::precision bits, double bound = 0x1p256, double error = 0)
      : Fixed(std::move(ring), bits, number_facts{bound, error}) {}

  Fixed(Ring ring, kerntab::precision bits, const number_facts& facts)
      : detail::wrapper_base<Ring>(std::move(ring)), precision_(bits), facts_(facts) {
    if (bits.fractional == 0) facts_.error = 0;  // Integers are exact.
  }

  [[nodiscard]] kerntab::precision precision() const { return precision_; }
  [[nodiscard]] const number_facts& facts() const { return facts_; }
  [[nodiscard]] double bound() const { return facts_.bound; }
  [[nodiscard]] double error() const { return facts_.error; }

  /// Other numbers of this precision, which have no bound and are as exact as these.
  template <class Other>
  [[nodiscard]] Fixed<Other> with_child(Other ring) const {
    return {std::move(ring), precision_, number_facts{.error = facts_.error}};
  }

  friend bool operator==(const Fixed& a, const Fixed& b)
    requires std::equality_comparable<Ring>
  {
    return a.precision_ == b.precision_ && a.child() == b.child();
  }

  // Not for callers.
  template <class Other>
  void kerntab_require_same(const Fixed<Other>& other) const {
    common_precision(precision_, other.precision());
  }
  template <class Other>
  void kerntab_widen_for(const Fixed<Other>& operand) {
    precision_ = common_precision(precision_, operand.precision());
  }
  void kerntab_set_facts(const number_facts& facts) { facts_ = facts; }

 private:
  kerntab::precision precision_;
  number_facts facts_;
};

template <class Ring>
inline constexpr bool may_borrow<Fixed<Ring>> = may_borrow<Ring>;

/// Unsigned integers, held as ring elements so that they can be shared.
template <class Ring>
class Unsigned : public detail::wrapper_base<Ring> {
 public:
  template <template <class> class Part>
  using rebind = Unsigned<Part<Ring>>;

  explicit Unsigned(Ring ring) : detail::wrapper_base<Ring>(std::move(ring)) {}

  template <class Other>
  [[nodiscard]] Unsigned<Other> with_child(Other ring) const {
    return Unsigned<Other>(std::move(ring));
  }
};

template <class Ring>
inline constexpr bool may_borrow<Unsigned<Ring>> = may_borrow<Ring>;

/// A bit tensor whose axis 0 has length `Length`.
template <class Bits, std::size_t Length>
class BitArray : public detail::wrapper_base<Bits> {
 public:
  template <template <class> class Part>
  using rebind = BitArray<Part<Bits>, Length>;

  explicit BitArray(Bits bits) : detail::wrapper_base<Bits>(std::move(bits)) {
    if constexpr (requires { bits.shape(); }) {
      if (this->shape().empty() || this->shape()[0] != Length) {
        detail::fail({"axis 0 of a bit array must have length ", Length, ", but the shape is ",
                      to_string(this->shape())});
      }
    }
  }

  template <class Other>
  [[nodiscard]] BitArray<Other, Length> with_child(Other bits) const {
    return BitArray<Other, Length>(std::move(bits));
  }
};

template <class Bits, std::size_t Length>
inline constexpr bool may_borrow<BitArray<Bits, Length>> = may_borrow<Bits>;

/// Fixed-point numbers on each placement.
KERNTAB_TYPE(HostFixed64Tensor, Fixed<HostRing64Tensor>);
KERNTAB_TYPE(HostFixed128Tensor, Fixed<HostRing128Tensor>);
KERNTAB_TYPE(Mirrored3Fixed64Tensor, Fixed<Mirrored3Ring64Tensor>);
KERNTAB_TYPE(Mirrored3Fixed128Tensor, Fixed<Mirrored3Ring128Tensor>);
KERNTAB_TYPE(ReplicatedFixed64Tensor, Fixed<ReplicatedRing64Tensor>);
KERNTAB_TYPE(ReplicatedFixed128Tensor, Fixed<ReplicatedRing128Tensor>);

/// Secret unsigned integers, such as indexes.
KERNTAB_TYPE(ReplicatedUint64Tensor, Unsigned<ReplicatedRing64Tensor>);

/// Bit tensors whose axis 0 has a known length.
KERNTAB_TYPE(HostBitArray64, BitArray<HostBitTensor, 64>);
KERNTAB_TYPE(HostBitArray128, BitArray<HostBitTensor, 128>);
KERNTAB_TYPE(HostBitArray224, BitArray<HostBitTensor, 224>);
KERNTAB_TYPE(HostBitArray256, BitArray<HostBitTensor, 256>);
KERNTAB_TYPE(ReplicatedBitArray64, BitArray<ReplicatedBitTensor, 64>);
KERNTAB_TYPE(ReplicatedBitArray128, BitArray<ReplicatedBitTensor, 128>);
KERNTAB_TYPE(ReplicatedBitArray224, BitArray<ReplicatedBitTensor, 224>);

}  // namespace kerntab
