#pragma once

#include <kerntab/table/detail/message.hpp>
#include <kerntab/table/macros.hpp>
#include <kerntab/values/host.hpp>
#include <string>

namespace kerntab {

/// A value from the caller: where a symbolic session's values begin. Always called with `.as<>`.
/// To run it eagerly, a session needs the member `T input<T>(host, name)`.
KERNTAB_OP(Input, input, (std::string, arg_name));

namespace detail {

template <class T>
T host_input(auto& session, const HostPlacement& host, const std::string& name) {
  if constexpr (requires { session.template input<T>(host, name); }) {
    return session.template input<T>(host, name);
  } else {
    fail({"this session has no inputs, so none is called ", quote(name)});
  }
}

}  // namespace detail

// clang-format off
KERNTAB_KERNELS(InputRows, Input,
  (HostPlacement, () -> HostBitTensor, runtime, detail::host_input<HostBitTensor>),
  (HostPlacement, () -> HostFloat32Tensor, runtime, detail::host_input<HostFloat32Tensor>),
  (HostPlacement, () -> HostFloat64Tensor, runtime, detail::host_input<HostFloat64Tensor>),
  (HostPlacement, () -> HostRing64Tensor, runtime, detail::host_input<HostRing64Tensor>),
  (HostPlacement, () -> HostRing128Tensor, runtime, detail::host_input<HostRing128Tensor>),
  (HostPlacement, () -> HostUint64Tensor, runtime, detail::host_input<HostUint64Tensor>),
  (HostPlacement, () -> HostShape, runtime, detail::host_input<HostShape>),
);
// clang-format on

}  // namespace kerntab
