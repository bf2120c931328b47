#pragma once

#include <kerntab/ops/cast_to.hpp>
#include <kerntab/table/macros.hpp>
#include <kerntab/values/host.hpp>
#include <optional>
#include <string>

namespace kerntab {

// Where values end. A fixed-point tensor leaves as float64. To run these eagerly, a session needs
// the members that `program_session` has.

/// Gives a value to the caller. In a program, the op's name stands in for an absent tag.
KERNTAB_OP(Output, output, (std::optional<std::string>, tag));

/// Stores its second input for the role, under the key that is its first.
KERNTAB_OP(Save, save);

/// The kernel of an Output row, for any type.
template <class Session, class Placement, class T>
T write_output(Session& session, const Placement& placement, const std::optional<std::string>& tag,
               const T& x) {
  if constexpr (requires { session.output(placement, *tag, x); }) {
    session.output(placement, tag.value_or(""), x);
    return x;
  } else {
    detail::fail({"this session has no outputs"});
  }
}

namespace detail {

/// What leaves a host holds only the elements in view.
template <class T>
T departing(auto& session, const HostPlacement& host, const T& x) {
  if constexpr (host_tensor<T>) {
    return {host, x.copy()};
  } else {
    return identity(session, host, x);
  }
}

template <class T>
T host_output(auto& session, const HostPlacement& host, const std::optional<std::string>& tag,
              const T& x) {
  return write_output(session, host, tag, departing(session, host, x));
}

HostUnit host_save(auto& session, const HostPlacement& host, const HostString& key, const auto& x) {
  if constexpr (requires { session.save(host, key.value(), x); }) {
    session.save(host, key.value(), departing(session, host, x));
    return {host, {}};
  } else {
    fail({"this session has no storage"});
  }
}

template <class T>
auto plain(auto& session, const HostPlacement& host, const T& x) {
  if constexpr (host_fixed<T>) {
    return convert_on<HostFloat64Tensor>(session, host, x);
  } else {
    return x;
  }
}

template <class Session, class... Alternatives>
auto tensor_output(Session& session, const HostPlacement& host,
                   const std::optional<std::string>& tag, const OneOf<Alternatives...>& tensor) {
  return with_host_tensor(session, host, tensor, [&](const auto& x) {
    output(session, host, tag, plain(session, host, x));
    return as_tensor<Session>(identity(session, host, x));
  });
}

template <class... Alternatives>
auto tensor_save(auto& session, const HostPlacement& host, const auto& key,
                 const OneOf<Alternatives...>& tensor) {
  return with_host_tensor(session, host, tensor, [&](const auto& x) {
    return save(session, host, key, plain(session, host, x));
  });
}

}  // namespace detail

// clang-format off
KERNTAB_KERNELS(OutputRows, Output,
  (HostPlacement, (HostBitTensor) -> HostBitTensor, runtime, detail::host_output),
  (HostPlacement, (HostFloat32Tensor) -> HostFloat32Tensor, runtime, detail::host_output),
  (HostPlacement, (HostFloat64Tensor) -> HostFloat64Tensor, runtime, detail::host_output),
  (HostPlacement, (HostRing64Tensor) -> HostRing64Tensor, runtime, detail::host_output),
  (HostPlacement, (HostRing128Tensor) -> HostRing128Tensor, runtime, detail::host_output),
  (HostPlacement, (HostUint64Tensor) -> HostUint64Tensor, runtime, detail::host_output),
  (HostPlacement, (HostShape) -> HostShape, runtime, detail::host_output),
  (HostPlacement, (HostString) -> HostString, runtime, detail::host_output),
  (HostPlacement, (HostUnit) -> HostUnit, runtime, detail::host_output),
  (HostPlacement, (HostPrfKey) -> HostPrfKey, runtime, detail::host_output),
  (HostPlacement, (HostSeed) -> HostSeed, runtime, detail::host_output),
  (HostPlacement, (Shape) -> Shape, concrete, detail::on_placed<Output>),
  (HostPlacement, (Tensor) -> Tensor, concrete, detail::tensor_output),
);

KERNTAB_KERNELS(SaveRows, Save,
  (HostPlacement, (HostString, HostBitTensor) -> HostUnit, runtime, detail::host_save),
  (HostPlacement, (HostString, HostFloat32Tensor) -> HostUnit, runtime, detail::host_save),
  (HostPlacement, (HostString, HostFloat64Tensor) -> HostUnit, runtime, detail::host_save),
  (HostPlacement, (HostString, HostRing64Tensor) -> HostUnit, runtime, detail::host_save),
  (HostPlacement, (HostString, HostRing128Tensor) -> HostUnit, runtime, detail::host_save),
  (HostPlacement, (HostString, HostUint64Tensor) -> HostUnit, runtime, detail::host_save),
  (HostPlacement, (HostString, HostShape) -> HostUnit, runtime, detail::host_save),
  (HostPlacement, (HostString, HostString) -> HostUnit, runtime, detail::host_save),
  (HostPlacement, (HostString, Tensor) -> HostUnit, hybrid, detail::tensor_save),
);
// clang-format on

}  // namespace kerntab
