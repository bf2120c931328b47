// The costs that protocols declare, beside what three parties do.

#include "maths/threads.hpp"

namespace maths {
namespace {

constexpr std::size_t axis_length = 5;

const HostPlacement hosts[] = {alice, bob, carole};

/// Of a program that applies `protocol` to shares that the parties have. The bits are those that
/// each further element adds.
template <class Ring>
math::protocol_cost counted(
    const std::function<void(Tracer&, const symbolic<Replicated<Ring>>&)>& protocol) {
  Tracer tracer({.unchecked = true});
  // Each share waits for one number from a neighbour, and the keys go in that round too.
  const Replicated<symbolic<Ring>> x(parties, [&](std::size_t party, std::size_t /*slot*/) {
    return add(tracer, hosts[party], input.as<Ring>(tracer, hosts[party], "x"),
               input.as<Ring>(tracer, hosts[(party + 1) % 3], "one"));
  });
  protocol(tracer, x);
  const program lowered = prune(tracer.traced());
  const auto bits_for = [&](std::size_t size) {
    std::size_t bytes = 0;
    for (const traffic_report& report : each_party([&](transport& network) {
           Runner session;
           session.inputs["x"] = npy_array{npy_type::int8, ndarray<std::int64_t>::full({size}, 1)};
           session.inputs["one"] = npy_array{npy_type::int8, ndarray<std::int64_t>{1}};
           return run_party(lowered, session, network);
         })) {
      for (const auto& [peer, sent] : report) bytes += sent.bytes;
    }
    return 8 * bytes;
  };
  // The encoding of a length may grow by a byte or two.
  return {count_rounds(lowered) - 1, (bits_for(3200) - bits_for(1600) + 800) / 1600};
}

template <class Ring>
void check_cost(std::string_view name, math::protocol_cost declared, auto protocol) {
  const math::protocol_cost found = counted<Ring>([&](Tracer& tracer, const auto& x) {
    const auto shares = protocol(tracer, x).as_structure();
    for (std::size_t i = 0; i != 6; ++i)
      output(tracer, hosts[i / 2], std::to_string(i), shares.share(i / 2, i % 2));
  });
  INFO(name, " in ", ring_width<Ring>, " bits");
  CHECK(found.rounds == declared.rounds);
  CHECK(found.bits == declared.bits);
}

TEST_CASE_TEMPLATE("protocols cost what they declare", Ring, HostRing64Tensor, HostRing128Tensor) {
  constexpr unsigned ring = ring_width<Ring>;
  using Shared = Replicated<Ring>;
  const auto low_bit = [](Tracer& s, const auto& x) {
    return symbolic<ReplicatedBitTensor>(
        Replicated<symbolic<HostBitTensor>>(parties, [&](std::size_t party, std::size_t slot) {
          return math::bit_extract(s, hosts[party], 0U, x.as_structure().share(party, slot));
        }));
  };

  check_cost<Ring>("Mul", math::product_cost(ring),
                   [](Tracer& s, const auto& x) { return mul(s, parties, x, x); });
  check_cost<Ring>("TruncPr", math::truncation_cost(ring, ring - 2),
                   [](Tracer& s, const auto& x) { return math::trunc_pr(s, parties, 9U, x); });
  check_cost<Ring>("Trunc", math::exact_truncation_cost(ring, ring - 2, 9),
                   [](Tracer& s, const auto& x) { return math::trunc(s, parties, 9U, x); });
  check_cost<Ring>("Less", math::ring_comparison_cost(ring), [](Tracer& s, const auto& x) {
    return math::less(s, parties, x, neg(s, parties, x));
  });
  check_cost<Ring>("Msb", math::comparison_cost(ring), [](Tracer& s, const auto& x) {
    return math::msb.as<ReplicatedBitTensor>(s, parties, x);
  });
  check_cost<Ring>("RingInject", math::injection_cost(ring), [&](Tracer& s, const auto& x) {
    return ring_inject.as<Shared>(s, parties, 0U, low_bit(s, x));
  });
  check_cost<Ring>("Mux", math::selection_cost(ring), [&](Tracer& s, const auto& x) {
    return math::mux(s, parties, low_bit(s, x), x, neg(s, parties, x));
  });
  check_cost<Ring>("Equal", math::equality_cost(ring), [](Tracer& s, const auto& x) {
    return math::equal.as<ReplicatedBitTensor>(s, parties, x, neg(s, parties, x));
  });
}

TEST_CASE("fixed-point numbers cost only for the bits that they have") {
  using Ring = HostRing128Tensor;
  const auto number = [](const auto& x, precision bits) {
    return symbolic<ReplicatedFixed128Tensor>(Fixed<symbolic<ReplicatedRing128Tensor>>(
        x, bits, std::ldexp(1.0, static_cast<int>(bits.integral))));
  };
  for (const precision bits : {precision{14, 23}, precision{24, 40}}) {
    const unsigned product = bits.integral + 2 * bits.fractional;
    check_cost<Ring>("RoundedMul", math::truncation_cost(128, product),
                     [&](Tracer& s, const auto& x) {
                       return math::rounded_mul(s, parties, number(x, bits), number(x, bits))
                           .as_structure()
                           .child();
                     });
    check_cost<Ring>("Less", math::comparison_cost(bits.integral + bits.fractional + 2),
                     [&](Tracer& s, const auto& x) {
                       return math::less(s, parties, number(x, bits),
                                         number(neg(s, parties, x), bits));
                     });
  }
}

TEST_CASE("products in limbs cost what they declare") {
  using Ring = HostRing128Tensor;
  const auto number = [](const auto& x) {
    return symbolic<ReplicatedFixed128Tensor>(
        Fixed<symbolic<ReplicatedRing128Tensor>>(x, {47, 60}, 0x1p47));
  };
  check_cost<Ring>("RoundedMul", math::limb_product_cost, [&](Tracer& s, const auto& x) {
    return math::rounded_mul(s, parties, number(x), number(neg(s, parties, x)))
        .as_structure()
        .child();
  });
  check_cost<Ring>("Div", math::public_factor_cost, [&](Tracer& s, const auto& x) {
    const auto three = constant.as<HostFloat64Tensor>(s, alice, HostFloat64Tensor(alice, 3.0));
    const auto known = mirror(s, Mirrored3Placement(alice, bob, carole), three);
    return math::div(s, parties, number(x), known).as_structure().child();
  });
}

TEST_CASE("a secret index costs by the length of the axis") {
  using Ring = HostRing64Tensor;
  check_cost<Ring>("Gather", math::gather_cost(64, axis_length), [](Tracer& s, const auto& x) {
    const auto table = slice(s, parties, SliceInfo::numpy(":5"), x);
    return math::gather(
        s, parties, 0U, table,
        symbolic<ReplicatedUint64Tensor>(Unsigned<symbolic<ReplicatedRing64Tensor>>(x)));
  });
}

}  // namespace
}  // namespace maths
