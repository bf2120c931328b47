#pragma once

/// Real kernels under the names that moose's IndexAxis, Index and Slice tables use.

namespace generated {

inline constexpr auto index_host_tensor = [](auto&, const HostPlacement&, std::size_t axis,
                                             std::size_t at,
                                             const auto& x) { return x.index_axis(axis, at); };
inline constexpr auto slice_host_tensor = [](auto&, const HostPlacement&, const SliceInfo& ranges,
                                             const auto& x) { return x.slice(ranges); };

}  // namespace generated

namespace generated::index_axis_kernels {

inline constexpr auto host_bit_kernel = index_host_tensor, host_float_kernel = index_host_tensor,
                      host_ring_kernel = index_host_tensor;
inline constexpr auto rep_kernel = per_share<IndexAxis>;
inline constexpr auto hostfixed_kernel = on_child<IndexAxis>, repfixed_kernel = hostfixed_kernel;
inline constexpr auto bool_host_kernel = on_placed<IndexAxis>, float_host_kernel = bool_host_kernel,
                      fixed_host_kernel = bool_host_kernel, bool_rep_kernel = bool_host_kernel,
                      fixed_rep_kernel = bool_host_kernel;
inline constexpr auto logical_host_kernel = on_dtype<IndexAxis>,
                      logical_rep_kernel = logical_host_kernel;

}  // namespace generated::index_axis_kernels

namespace generated::index_kernels {

inline constexpr auto host_kernel = [](auto& session, const auto& placement, std::size_t bit,
                                       const auto& x) {
  return index_axis(session, placement, 0, bit, x.child());
};
inline constexpr auto rep_kernel = host_kernel;

}  // namespace generated::index_kernels

namespace generated::slice_kernels {

inline constexpr auto host_bit_kernel = slice_host_tensor, host_generic_kernel = slice_host_tensor,
                      host_ring_kernel = slice_host_tensor;
inline constexpr auto shape_kernel = [](auto&&... arguments) {
  return detail::ops::host_slice_shape(arguments...);
};
inline constexpr auto rep_ring_kernel = per_share<Slice>;
inline constexpr auto rep_shape_kernel = per_copy<Slice>;
inline constexpr auto host_fixed_kernel = on_child<Slice>, repfixed_kernel = host_fixed_kernel,
                      rep_uint_kernel = host_fixed_kernel;
inline constexpr auto bool_host_kernel = on_placed<Slice>, fixed_host_kernel = bool_host_kernel,
                      float_host_kernel = bool_host_kernel, logical_host_shape = bool_host_kernel,
                      u64_host_kernel = bool_host_kernel, bool_rep_kernel = bool_host_kernel,
                      fixed_rep_kernel = bool_host_kernel, logical_rep_shape = bool_host_kernel,
                      u64_rep_kernel = bool_host_kernel;
inline constexpr auto logical_host_kernel = on_dtype<Slice>,
                      logical_rep_kernel = logical_host_kernel;

}  // namespace generated::slice_kernels
