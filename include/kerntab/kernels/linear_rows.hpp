#pragma once

/// The rows that a linear op gets from its host kernel.

#include <kerntab/kernels/on_child.hpp>
#include <kerntab/kernels/on_logical.hpp>
#include <kerntab/kernels/per_party.hpp>
#include <kerntab/table/family.hpp>

namespace kerntab {

/// The tensors of `builtin` that live on one host.
using host_tensor_types = types<HostBitTensor, HostFloat32Tensor, HostFloat64Tensor,
                                HostRing64Tensor, HostRing128Tensor, HostUint64Tensor>;

/// Every tensor type that is made of host tensors.
using composite_tensor_types =
    types<HostFixed64Tensor, HostFixed128Tensor, ReplicatedBitTensor, ReplicatedRing64Tensor,
          ReplicatedRing128Tensor, ReplicatedFixed64Tensor, ReplicatedFixed128Tensor,
          ReplicatedUint64Tensor, Mirrored3BitTensor, Mirrored3Float32, Mirrored3Float64,
          Mirrored3Ring64Tensor, Mirrored3Ring128Tensor, Mirrored3Fixed64Tensor,
          Mirrored3Fixed128Tensor, BooleanTensor, Fixed64Tensor, Fixed128Tensor, Float32Tensor,
          Float64Tensor, Uint64Tensor, Tensor>;

/// The inputs of a row that gives a `T`: `(T)`, `(T, T)` or `(vec<T>)`.
enum class operand_count : unsigned char { one, two, many };

namespace detail {

// Listings show the kernels under the names that a table would spell.
namespace kernel_names {
template <class Op>
struct per_share;
template <class Op>
struct per_copy;
template <class Op>
struct on_child;
template <class Op>
struct on_placed;
template <class Op>
struct on_dtype;
}  // namespace kernel_names

template <class Op>
struct spelled<per_share_kernel<Op, void>> : std::type_identity<kernel_names::per_share<Op>> {};
template <class Op>
struct spelled<per_copy_kernel<Op, void>> : std::type_identity<kernel_names::per_copy<Op>> {};
template <class Op>
struct spelled<on_child_kernel<Op, true>> : std::type_identity<kernel_names::on_child<Op>> {};
template <class Op>
struct spelled<on_placed_kernel<Op, void>> : std::type_identity<kernel_names::on_placed<Op>> {};
template <class Op>
struct spelled<on_dtype_kernel<Op, void>> : std::type_identity<kernel_names::on_dtype<Op>> {};

/// The kernel that takes a type one level apart, and the placements that have a row for it.
template <class T>
struct composition {
  template <class Op>
  using kernel = on_child_kernel<Op, true>;
  template <class Placement>
  static constexpr bool lives_on = placed_on<T, Placement>;
};
template <class Share>
struct composition<Replicated<Share>> {
  template <class Op>
  using kernel = per_share_kernel<Op, void>;
  template <class Placement>
  static constexpr bool lives_on = __is_same(Placement, ReplicatedPlacement);
};
template <class Where, class Copy>
struct composition<Copies<Where, Copy>> {
  template <class Op>
  using kernel = per_copy_kernel<Op, void>;
  template <class Placement>
  static constexpr bool lives_on = __is_same(Placement, Where);
};
template <class... Alternatives>
struct composition<OneOf<Alternatives...>> {
  template <class Op>
  using kernel = choose<__is_same(OneOf<Alternatives...>, Tensor), on_dtype_kernel<Op, void>,
                        on_placed_kernel<Op, void>>;
  template <class Placement>
  static constexpr bool lives_on = !__is_same(Placement, Mirrored3Placement) &&
                                   (composition<Alternatives>::template lives_on<Placement> || ...);
};

template <operand_count Count, class T>
using linear_signature = choose<Count == operand_count::one, T(T),
                                choose<Count == operand_count::two, T(T, T), T(vec<T>)>>;

template <class Op, operand_count Count, class Types>
struct linear_table;
template <class Op, operand_count Count, class... T>
struct linear_table<Op, Count, mp::mp_list<T...>> {
  template <class Placement>
  using on = joined<keep_if<composition<T>::template lives_on<Placement>,
                            row<Placement, linear_signature<Count, T>, kind::concrete,
                                typename composition<T>::template kernel<Op>>>...>;

  using rows = joined<on<HostPlacement>, on<ReplicatedPlacement>, on<Mirrored3Placement>>;
};

}  // namespace detail

/// A table of `Op` on each of `Types`, on each placement where that type lives. Every row leads,
/// share by share or copy by copy, to the op's host rows, which is right for any op that is linear.
template <class Op, operand_count Count = operand_count::one,
          detail::type_list Types = composite_tensor_types>
struct linear_rows
    : detail::deferred_rows<Op, detail::linear_table<Op, Count, detail::types_in<Types>>> {};

/// A table of `Op` on the logical types of numbers and on `Tensor`. It serves any op, linear or
/// not, that has rows for host floats and for fixed-point numbers, plain and shared.
template <class Op, operand_count Count = operand_count::one>
struct logical_rows
    : linear_rows<Op, Count,
                  types<Fixed64Tensor, Fixed128Tensor, Float32Tensor, Float64Tensor, Tensor>> {};

}  // namespace kerntab
