#pragma once

/// Note: how a kernel for the host alone is found in device code.
///
/// There nvcc gives such a function a null address, and drops a call of it. So a kernel whose
/// address is null leads to a function that nobody defines. The optimiser removes that call for
/// every other kernel, and ptxas sees it only if a __global__ function reaches it.

#ifdef __CUDA_ARCH__
#include <cstddef>
#include <type_traits>
#include <utility>

extern "C" __device__ void kerntab_device_code_calls_a_kernel_that_is_for_the_host_alone();

namespace kerntab {
class session_base;
namespace detail {

/// The two parameters that take an argument as it is.
template <class X, bool Other, bool IsSession>
using parameter_for = std::conditional_t<
    IsSession, std::conditional_t<Other, session_base&, X>,
    std::conditional_t<
        std::is_lvalue_reference_v<X> && !std::is_const_v<std::remove_reference_t<X>>, X,
        std::conditional_t<Other, const std::remove_cvref_t<X>&, std::remove_cvref_t<X>>>>;

template <class Kernel, class Result, unsigned Forms, class... X, std::size_t... I>
__device__ bool is_for_host(std::index_sequence<I...> all) {
  using pointer = Result (*)(parameter_for<X, (Forms >> I & 1) != 0, I == 0>...);
  if constexpr (requires { typename Kernel::template kerntab_cast<pointer>; }) {
    const pointer address = Kernel::template kerntab_address<pointer>();
    return !address;
  } else if constexpr (Forms < 63 && Forms + 1 < (1ULL << sizeof...(X))) {
    return is_for_host<Kernel, Result, Forms + 1, X...>(all);
  } else {
    return false;  // A function object, or parameters that convert.
  }
}

template <class Kernel, class Result, class... X>
__device__ constexpr void refuse_host_kernel() {
  if (!__builtin_is_constant_evaluated() &&
      is_for_host<Kernel, Result, 0, X...>(std::index_sequence_for<X...>{})) {
#ifdef __CUDACC_DEBUG__
    __trap();  // With -G the branch stays, so it must link.
#else
    kerntab_device_code_calls_a_kernel_that_is_for_the_host_alone();
#endif
  }
}

}  // namespace detail
}  // namespace kerntab

#define KERNTAB_DETAIL_ADDRESS(...)                       \
  KERNTAB_DETAIL_ANY_CALLEE template <class KerntabF>     \
  __host__ __device__ static KerntabF kerntab_address() { \
    return static_cast<KerntabF>(__VA_ARGS__);            \
  }
#define KERNTAB_DETAIL_REFUSE_HOST_KERNEL                                                 \
  ::kerntab::detail::refuse_host_kernel<::std::remove_cvref_t<decltype(*this)>, KerntabR, \
                                        KerntabX&&...>();
#else
#define KERNTAB_DETAIL_ADDRESS(...)
#define KERNTAB_DETAIL_REFUSE_HOST_KERNEL
#endif
