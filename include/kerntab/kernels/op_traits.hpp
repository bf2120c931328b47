#pragma once

/// What the generic kernels need to know of an op. Specialise these for your own.

#include <kerntab/kernels/basic_ops.hpp>

namespace kerntab {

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
