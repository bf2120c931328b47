#pragma once

/// Indexing as NumPy does it, and at secret positions.

#include <cstddef>
#include <cstdint>
#include <kerntab/math/index_key.hpp>
#include <kerntab/math/protocol/checks.hpp>
#include <kerntab/math/protocol/pieces.hpp>
#include <kerntab/ops/bits.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/parts.hpp>
#include <kerntab/ops/shapes.hpp>
#include <kerntab/tensor/resolve_slice.hpp>

namespace kerntab::math {

/// The view `x[key]`, by NumPy's basic indexing.
KERNTAB_OP(Subscript, subscript, (index_key, key));

/// NumPy's `take`: the entries along an axis at public positions, whose axes take its place. A
/// negative one counts from the back, and one out of range is an error.
KERNTAB_OP(Take, take, (std::size_t, axis), (ndarray<std::int64_t>, indexes));

/// Take for operands `(x, indexes)`. Shared indexes stay secret. One that is out of range is an
/// error, or in a session that is unchecked gives zeros.
KERNTAB_OP(Gather, gather, (std::size_t, axis));

/// For operands `(mask, x)` on a host: the entries along an axis whose bit of the mask is set.
KERNTAB_OP(Select, select_entries, (std::size_t, axis));

}  // namespace kerntab::math

template <>
inline constexpr bool kerntab::takes_a_part<kerntab::math::Subscript> = true;
template <>
inline constexpr bool kerntab::takes_a_part<kerntab::math::Take> = true;

namespace kerntab::detail::ops {

/// A position that may count from the back.
inline std::int64_t position_on(const extents& shape, std::size_t axis, std::int64_t index) {
  const auto length = static_cast<std::int64_t>(shape[axis]);
  if (index < -length || index >= length)
    fail({"index ", index, " is out of range for axis ", axis, " of shape ", to_string(shape)});
  return index < 0 ? index + length : index;
}

inline view_plan planned(const Subscript& op, const view_plan& x) {
  std::size_t named = 0;
  std::size_t ellipses = 0;
  for (const index_key::item& one : op.key.items()) {
    if (std::holds_alternative<ellipsis>(one)) {
      ++ellipses;
    } else if (!std::holds_alternative<new_axis>(one)) {
      ++named;
    }
  }
  if (ellipses > 1) fail({"the index [", to_string(op.key), "] has more than one '...'"});
  if (named > x.rank())
    fail({"the index [", to_string(op.key), "] names ", named, " axes, but shape ",
          to_string(x.shape), " has ", x.rank()});
  view_plan out;
  std::size_t axis = 0;
  for (const index_key::item& one : op.key.items()) {
    if (const auto* const index = std::get_if<std::int64_t>(&one)) {
      out.offset += position_on(x.shape, axis, *index) * x.strides[axis];
      ++axis;
    } else if (const auto* const range = std::get_if<slice_range>(&one)) {
      const axis_walk part = resolve_slice(SliceInfo::numpy({*range}), {x.shape[axis]})[0];
      out.add_axis(part.count, part.step * x.strides[axis]);
      out.offset += static_cast<std::int64_t>(part.start) * x.strides[axis];
      ++axis;
    } else if (std::holds_alternative<new_axis>(one)) {
      out.add_axis(1, 0);
    } else {
      for (std::size_t left = x.rank() - named; left != 0; --left) out.keep_axis(x, axis++);
    }
  }
  while (axis != x.rank()) out.keep_axis(x, axis++);
  return out;
}

template <host_tensor T>
T host_subscript(auto& /*session*/, const HostPlacement& host, const index_key& key, const T& x) {
  return {host, planned(Subscript{key}, view_plan::of(x)).applied_to(x)};
}

/// `places` are in range.
template <class T>
ndarray<T> taken(const ndarray<T>& x, std::size_t axis, const ndarray<std::uint64_t>& places) {
  const along_axis walk(x.shape(), axis);
  const dense_elements<T> cells(x);
  const dense_elements<std::uint64_t> wanted(places);
  const std::size_t count = places.size();
  std::size_t outer = 0;
  std::size_t place = 0;
  std::size_t inner = 0;
  return ndarray<T>::generate(walk.shape_with(places.shape()), [&](std::size_t) {
    const T one = cells[(outer * walk.length + wanted[place]) * walk.inner + inner];
    if (++inner == walk.inner) {
      inner = 0;
      place = place + 1 == count ? 0 : place + 1;
      outer += place == 0 ? 1 : 0;
    }
    return one;
  });
}

inline ndarray<std::uint64_t> from_front(const extents& shape, std::size_t axis,
                                         const ndarray<std::int64_t>& indexes) {
  require_axis(shape, axis);
  return map_elements<std::uint64_t>(indexes, [&](std::int64_t index) {
    return static_cast<std::uint64_t>(position_on(shape, axis, index));
  });
}

template <host_tensor T>
T host_take(auto& /*session*/, const HostPlacement& host, std::size_t axis,
            const ndarray<std::int64_t>& indexes, const T& x) {
  return {host, taken(x, axis, from_front(x.shape(), axis, indexes))};
}

/// The error does not say what the index is, since that is the host's data.
inline ndarray<std::uint64_t> checked(const extents& shape, std::size_t axis,
                                      const ndarray<std::uint64_t>& indexes) {
  require_axis(shape, axis);
  return map_elements<std::uint64_t>(
      indexes,
      [&](std::uint64_t index) {
        return index < shape[axis] ? std::optional(index) : std::nullopt;
      },
      [&](std::uint64_t) {
        return join(
            {"of the indexes is out of range for axis ", axis, " of shape ", to_string(shape)});
      });
}

template <host_tensor T>
T host_gather(auto& /*session*/, const HostPlacement& host, std::size_t axis, const T& x,
              const HostUint64Tensor& indexes) {
  return {host, taken(x, axis, checked(x.shape(), axis, indexes))};
}

template <host_tensor T>
T host_select(auto& /*session*/, const HostPlacement& host, std::size_t axis,
              const HostBitTensor& mask, const T& x) {
  if (mask.shape() != extents{along_axis(x.shape(), axis).length})
    fail({"a mask of shape ", to_string(mask.shape()), " does not go with axis ", axis,
          " of shape ", to_string(x.shape())});
  const dense_elements<bool> is_set(mask);
  std::vector<std::uint64_t> places;
  for (std::size_t i = 0; i != mask.size(); ++i) {
    if (is_set[i]) places.push_back(i);
  }
  return {host, taken(x, axis, {places, {places.size()}})};
}

template <has_child T>
T select_by_parts(auto& session, const HostPlacement& host, std::size_t axis, const auto& mask,
                  const T& x) {
  return ops::with_elements(x, select_entries(session, host, axis, mask, x.child()));
}

template <class Session, is_tensor T>
T select_by_parts(Session& session, const HostPlacement& host, std::size_t axis, const T& mask,
                  const T& x) {
  return x.visit([&]<class Inside>(const Inside& inside) -> T {
    if constexpr (has_kernel<Session, Select, HostPlacement, BooleanTensor, Inside>) {
      return select_entries(session, host, axis,
                            mask.template get<value_t<Session, BooleanTensor>>(), inside);
    } else {
      fail(
          {"the Tensor holds a ", type_name<row_value_t<Inside>>, ", for which Select has no row"});
    }
  });
}

/// Compares each index with every position, and sums the entries with those bits as weights. All
/// entries are touched alike, so nothing shows which was taken.
template <class Session, class T, class Index>
Replicated<T> by_comparing(Session& session, std::size_t axis, const Replicated<T>& x,
                           const Replicated<Index>& indexes) {
  const ReplicatedPlacement& placement = x.placement();
  const Copies places(
      Mirrored3Placement(placement.host(0), placement.host(1), placement.host(2)),
      [&](std::size_t party) { return compute(session, Positions{axis}, x.share(party, 0)); });
  if (is_checked(session)) {
    const Copies last(places.placement(), [&](std::size_t party) {
      const auto ones = compute(session, Affine{0, 1}, places.copy(party));
      return compute(session, Affine{1, -1}, compute(session, Tally{}, ones));
    });
    for (const auto& room : {indexes, structure_of(sub(session, placement, last, indexes))})
      math::require_clear(session, math::is_negative(session, room, 64),
                          "an index is out of range");
  }
  const auto wanted = compute(session, Subscript{{ellipsis{}, new_axis{}}}, indexes);
  const auto is_it = math::is_zero(session, compute(session, Sub{}, wanted, places), 64);
  const Replicated<T> weights = bits_as<row_value_t<T>>(session, is_it);
  return math::from_terms(session, math::product_terms(session, Contract{axis}, x, weights));
}

template <class Session, class T, class Ring>
Replicated<T> secret_gather(Session& session, const ReplicatedPlacement& placement,
                            std::size_t axis, const Replicated<T>& x,
                            const Unsigned<Ring>& indexes) {
  require_placement(placement, x);
  const auto wanted = shares_in(placement, indexes);
  if constexpr (has_all_data<Session>) {
    const along_axis walk(x.shape(), axis);
    // A comparison takes a sixteenth of the memory that a function does.
    const std::size_t most = std::max<std::size_t>(16 * piece_size / (walk.length + 1), 1);
    if (element_count(wanted.shape()) > most) {
      return ops::in_pieces(
          most, axis, walk.shape_with(wanted.shape()),
          [&](const auto& some) { return ops::by_comparing(session, axis, x, some); }, wanted);
    }
  }
  return ops::by_comparing(session, axis, x, wanted);
}

template <has_child T>
T gather_by_parts(auto& session, const auto& placement, std::size_t axis, const T& x,
                  const auto& indexes) {
  return ops::with_elements(x, gather(session, placement, axis, x.child(), indexes));
}

template <class Session, is_tensor T>
auto gather_by_parts(Session& session, const auto& placement, std::size_t axis, const T& x,
                     const T& indexes) {
  const auto wanted = bring_to(session, placement, held_as<Session, Uint64Tensor>(indexes));
  return from_what_is_held(session, placement, x, [&](const auto& held) {
    return gather(session, placement, axis, held, wanted);
  });
}

// clang-format off
KERNTAB_FAMILY(HostSubscript, Subscript, ((T, HostTensors)), (HostPlacement, (T) -> T, runtime, host_subscript));
KERNTAB_FAMILY(HostTake, Take, ((T, HostTensors)), (HostPlacement, (T) -> T, runtime, host_take));

KERNTAB_FAMILY(HostGather, Gather, ((T, host_tensor_types)), (HostPlacement, (T, HostUint64Tensor) -> T, runtime, host_gather));
KERNTAB_FAMILY(SharedGather, Gather, ((T, ShareTypes)),
  (ReplicatedPlacement, (Replicated<T>, ReplicatedUint64Tensor) -> Replicated<T>, concrete, secret_gather));
KERNTAB_FAMILY(FixedGather, Gather, ((R, Rings)),
  (HostPlacement, (Fixed<R>, HostUint64Tensor) -> Fixed<R>, hybrid, gather_by_parts),
  (ReplicatedPlacement, (SharedFixed<R>, ReplicatedUint64Tensor) -> SharedFixed<R>, concrete, gather_by_parts),
  (ReplicatedPlacement, (ReplicatedUint64Tensor, ReplicatedUint64Tensor) -> ReplicatedUint64Tensor, concrete, gather_by_parts));
KERNTAB_FAMILY(TensorGather, Gather, ((P, Places)), (P, (Tensor, Tensor) -> Tensor, concrete, gather_by_parts));

KERNTAB_FAMILY(HostSelect, Select, ((T, Numbers)), (HostPlacement, (HostBitTensor, T) -> T, runtime, host_select));
KERNTAB_FAMILY(FixedSelect, Select, ((R, Rings)), (HostPlacement, (HostBitTensor, Fixed<R>) -> Fixed<R>, hybrid, select_by_parts));
KERNTAB_FAMILY(LogicalSelect, Select, ((T, LogicalNumbers)),
  (HostPlacement, (BooleanTensor, T) -> T, concrete, on_placed<Select, T>),
  (HostPlacement, (Tensor, Tensor) -> Tensor, concrete, select_by_parts));
// clang-format on

using math_subscripts =
    lazy_registry<HostSubscript, linear_rows<Subscript>, HostTake, linear_rows<Take>, HostGather,
                  SharedGather, FixedGather, TensorGather, HostSelect, FixedSelect, LogicalSelect>;

}  // namespace kerntab::detail::ops
