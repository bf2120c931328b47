#pragma once

/// Note: how ops/ is laid out.
///
/// Each file is a topic. It declares its ops, defines their kernels, and lists all their rows. The
/// tables called `OpRows` are in `builtin`, and the topic's `math_` list has the rest. Kernels
/// are function templates, so a file compiles only those that it calls. This file has what topics
/// share.

#include <kerntab/kernels/compute.hpp>
#include <kerntab/kernels/linear_rows.hpp>
#include <kerntab/math/basic_ops.hpp>
#include <kerntab/math/protocol/precision.hpp>
#include <kerntab/math/types.hpp>
#include <kerntab/ops/detail/library_session.hpp>
#include <kerntab/protocol/ring.hpp>
#include <kerntab/table/registry.hpp>
#include <kerntab/tensor/elementwise.hpp>
#include <kerntab/values/dtype.hpp>

namespace kerntab::detail::ops {

template <class T>
using Mirrored = Copies<Mirrored3Placement, T>;
template <class Ring>
using SharedFixed = Fixed<Replicated<Ring>>;
template <class Ring>
using MirroredFixed = Fixed<Mirrored<Ring>>;
template <class Ring>
using LogicalFixed = logical_type_of<Fixed<Ring>>;
template <class Ring>
using SharedBitsOf = BitArray<ReplicatedBitTensor, ring_width<Ring>>;

/// Deferred, so that a user's row that clashes with one is reported at once.
template <class... Tables>
using deferred = lazy_registry<lazy_table_of<typename Tables::op, Tables>...>;

using Places = types<HostPlacement, ReplicatedPlacement>;

using Floats = types<HostFloat32Tensor, HostFloat64Tensor>;
using Rings = types<HostRing64Tensor, HostRing128Tensor>;
using Signed = types<HostInt8Tensor, HostInt16Tensor, HostInt32Tensor, HostInt64Tensor>;
using Integers = mp::mp_rename<IntegerLiteral, types>;
using Numbers = mp::mp_append<Floats, Rings>;
using SignedNumbers = mp::mp_append<Numbers, Signed>;
using HostTensors = mp::mp_append<host_tensor_types, Integers>;
using ShareTypes = mp::mp_push_front<Rings, HostBitTensor>;
using MirroredTypes = mp::mp_push_front<Numbers, HostBitTensor>;
using StoredValues = mp::mp_push_back<host_tensor_types, HostShape, HostString>;
using HostValues = mp::mp_push_back<StoredValues, HostUnit, HostPrfKey, HostSeed>;

using SharedRings = mp::mp_transform<Replicated, Rings>;
using FixedTensors = types<Fixed64Tensor, Fixed128Tensor>;
using FloatTensors = types<Float32Tensor, Float64Tensor>;
using LogicalNumbers = mp::mp_append<FixedTensors, FloatTensors>;
using LogicalTensors =
    types<BooleanTensor, Fixed64Tensor, Fixed128Tensor, Float32Tensor, Float64Tensor, Uint64Tensor>;
/// Without the fixed-point types, whose rows work out a bound.
using Summands = types<ReplicatedRing64Tensor, ReplicatedRing128Tensor, Fixed64Tensor,
                       Fixed128Tensor, Float32Tensor, Float64Tensor, Tensor>;

template <class T>
using is_mirrored = std::bool_constant<placed_on<T, Mirrored3Placement>>;
using Unmirrored = mp::mp_remove_if<composite_tensor_types, is_mirrored>;

template <class T, class Placement>
concept can_live_on = std::is_same_v<Placement, HostPlacement> ||
                      !mp::mp_contains<FloatTensors, row_value_t<T>>::value;

// Not those of <functional>, which would cost every file a tenth of a second.
struct add_cells {
  auto operator()(auto a, auto b) const { return a + b; }
};
struct sub_cells {
  auto operator()(auto a, auto b) const { return a - b; }
};
struct mul_cells {
  auto operator()(auto a, auto b) const { return a * b; }
};
struct xor_cells {
  auto operator()(auto a, auto b) const { return a ^ b; }
};
struct and_cells {
  auto operator()(auto a, auto b) const { return a & b; }
};

template <class Combine, host_tensor T>
T host_combine(auto& /*session*/, const HostPlacement& host, const T& x, const T& y) {
  return {host, combine_elements(x, y, Combine{})};
}

/// On the bits of signed integers, so that they wrap.
template <class Combine, host_tensor T, class Element = typename T::value_type>
T host_wrapping(auto& /*session*/, const HostPlacement& host, const T& x, const T& y) {
  return {host, combine_elements(x, y, [](Element a, Element b) {
            return static_cast<Element>(
                Combine{}(static_cast<std::uint64_t>(a), static_cast<std::uint64_t>(b)));
          })};
}

/// A ring element as a signed number; any other element as it is.
template <class T>
auto as_signed(T x) {
  if constexpr (std::same_as<T, std::uint64_t>) {
    return static_cast<std::int64_t>(x);
  } else if constexpr (std::same_as<T, uint128>) {
    return static_cast<int128>(x);
  } else {
    return x;
  }
}

/// -x, which wraps for the least integer.
template <class T>
T negated(T x) {
  if constexpr (std::floating_point<T>) {
    return -x;
  } else {
    return static_cast<T>(0 - static_cast<uint128>(x));
  }
}

/// A value inside the logical type `Logical`, at whatever depth that holds it.
template <class Session, class Logical, class T>
value_t<Session, Logical> inside(const T& x) {
  if constexpr (std::is_same_v<Logical, row_value_t<T>>) {
    return x;
  } else if constexpr (mp::mp_contains<Logical, row_value_t<T>>::value) {
    return logical_t<Session, Logical>(value_t<Session, T>(x));
  } else {
    return inside<Session, Logical>(inside<Session, logical_type_of<T>>(x));
  }
}

/// The `Tensor` of `make(x)`, where `x` is what `tensor` holds, brought to the placement.
template <class Session, class Placement, class... Alternatives, class Make>
value_t<Session, Tensor> from_what_is_held(Session& session, const Placement& placement,
                                           const OneOf<Alternatives...>& tensor, Make make) {
  return tensor.visit([&]<class Logical>(const Logical& logical) -> value_t<Session, Tensor> {
    if constexpr (can_live_on<Logical, Placement>) {
      return inside<Session, Tensor>(make(bring_to(session, placement, structure_of(logical))));
    } else {
      no_row_for_dtype({}, type_name<row_value_t<Logical>>, true);
    }
  });
}

/// The `T` that a `Tensor` holds.
template <class Session, class T>
auto held_as(const auto& tensor) {
  return structure_of(tensor.template get<value_t<Session, T>>());
}

/// The shares inside an operand, which must be on `placement`.
template <class T>
auto shares_in(const ReplicatedPlacement& placement, const T& x) {
  if constexpr (requires { x.child(); }) {
    return ops::shares_in(placement, structure_of(x.child()));
  } else {
    require_placement(placement, x);
    return x;
  }
}

/// On operands that are all shared first. Sharing a mirrored one sends nothing.
template <class Op>
auto all_shared(auto& session, const ReplicatedPlacement& placement, const auto& x, const auto& y) {
  const auto left = bring_to(session, placement, x);
  return op<Op>{}(session, placement, left, bring_to(session, placement, y));
}

}  // namespace kerntab::detail::ops
