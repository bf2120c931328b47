#pragma once

/// The ops that generic kernels and protocols are written with, and what those kernels need to know
/// of any op. The rows are in ops/.

#include <concepts>
#include <cstdint>
#include <kerntab/kernels/secret_state.hpp>
#include <kerntab/table/macros.hpp>
#include <kerntab/tensor/slice_info.hpp>
#include <kerntab/values/logical.hpp>
#include <optional>
#include <type_traits>

namespace kerntab {

/// The value, on the op's placement.
KERNTAB_OP(Identity, identity);

/// The shape of a tensor. In rows and programs it is called Shape, which in C++ is a value type.
KERNTAB_OP(ShapeOp, shape_of);
template <class = void>
name_tag<kerntab_named::Shape> kerntab_name(std::type_identity<ShapeOp>);

/// Elementwise, with NumPy's broadcasting. Rings wrap.
KERNTAB_OP(Add, add);
KERNTAB_OP(Sub, sub);
KERNTAB_OP(Xor, bit_xor);
KERNTAB_OP(And, bit_and);
/// The sum of one or more tensors.
KERNTAB_OP(AddN, add_n);

/// The negative of each element.
KERNTAB_OP(Neg, neg);

/// Elementwise, with NumPy's broadcasting. Rings wrap.
KERNTAB_OP(Mul, mul);

/// Vector and matrix products, as NumPy's `@` gives them, with batches.
KERNTAB_OP(Dot, dot);

/// Logical shifts of ring elements. A shift by the ring's width or more gives zero.
KERNTAB_OP(Shl, shl, (std::size_t, amount));
KERNTAB_OP(Shr, shr, (std::size_t, amount));

/// Each bit as the ring element `bit << bit_idx`. Always called with `.as<>`.
KERNTAB_OP(RingInject, ring_inject, (std::size_t, bit_idx));

/// The view without `axis`, taken at `index`.
KERNTAB_OP(IndexAxis, index_axis, (std::size_t, axis), (std::size_t, index));

/// The view of a range on each axis. A shape is sliced as a one-axis tensor of its extents.
KERNTAB_OP(Slice, slice, (SliceInfo, slice));

/// Joins one or more tensors along `axis`. Their other axes must agree.
KERNTAB_OP(Concat, concat, (std::size_t, axis));

/// The same numbers as another element type. Always called with `.as<>`.
KERNTAB_OP(Cast, cast);

/// Splits a value into replicated shares. Its owner may be one of the three roles or a fourth.
KERNTAB_OP(Share, share);

/// Rebuilds a secret for one host, or for three mirrored ones.
KERNTAB_OP(Reveal, reveal);

/// Makes a host's value public to three roles.
KERNTAB_OP(Mirror, mirror);

/// One copy of a mirrored value, on a host.
KERNTAB_OP(Demirror, demirror);

/// The attribute of Fill: an integer, which wraps into the ring that it fills.
struct ring_scalar {
  uint128 value = 0;
  /// The ring that a program's text names it in: 1 for `Bit(n)`, 64 or 128.
  unsigned bits = 128;

  ring_scalar() = default;
  template <class Integer>
    requires std::integral<Integer> || std::same_as<Integer, uint128> ||
                 std::same_as<Integer, int128>
  ring_scalar(Integer number, unsigned ring_bits = 128)
      : value(static_cast<uint128>(number)), bits(ring_bits) {}

  friend bool operator==(const ring_scalar&, const ring_scalar&) = default;
};

/// A tensor of one value, which is stored once. Always called with `.as<>`.
KERNTAB_OP(Fill, fill, (ring_scalar, value));

/// A value that is part of the program. The placement that it was made on is ignored.
KERNTAB_TYPE(
    Literal,
    OneOf<HostBitTensor, HostFloat32Tensor, HostFloat64Tensor, HostRing64Tensor, HostRing128Tensor,
          HostUint64Tensor, HostShape, HostString, HostPrfKey, HostSeed>);
KERNTAB_OP(Constant, constant, (Literal, value));

/// A fresh 128-bit key.
KERNTAB_OP(PrfKeyGen, prf_key_gen);

/// A seed that depends only on the key and `sync_key`.
KERNTAB_OP(DeriveSeed, derive_seed, (block, sync_key));

/// Uniform ring elements or bits, the same for one seed on every host. A `max_value` of 1 gives
/// 0 or 1; none gives the whole ring. Always called with `.as<>`.
KERNTAB_OP(SampleSeeded, sample_seeded, (std::optional<std::uint64_t>, max_value));

/// SampleSeeded from a fresh seed.
KERNTAB_OP(Sample, sample, (std::optional<std::uint64_t>, max_value));

template <>
struct session_state<Sample> {
  using type = secret_state;
};
template <>
struct session_state<Reveal> {
  using type = secret_state;
};
template <>
struct session_state<PrfKeyGen> {
  using type = secret_state;
};

/// Whether an op of one input gives only a part of it, as Slice does. Such an op runs where its
/// operand is, so that only that part is revealed, shared or sent.
template <class Op>
inline constexpr bool takes_a_part = false;

/// Whether each element of an op's result is one of its operands' elements. Fixed-point numbers
/// then keep their bound. After any other op of yours they are checked when they are next used.
template <class Op>
inline constexpr bool moves_elements =
    takes_a_part<Op> ||
    boost::mp11::mp_contains<types<Identity, Concat, Share, Reveal, Mirror, Demirror>, Op>::value;

/// Whether each element of an op's result is a sum of its operands' elements, with any signs.
template <class Op>
inline constexpr bool sums_elements =
    moves_elements<Op> || boost::mp11::mp_contains<types<Add, Sub, Neg, AddN>, Op>::value;

/// Whether an op's whole purpose is to hand a value over, so that it may reveal a secret.
template <class Op>
inline constexpr bool hands_over = std::is_same_v<Op, Identity> || std::is_same_v<Op, Cast>;

}  // namespace kerntab
