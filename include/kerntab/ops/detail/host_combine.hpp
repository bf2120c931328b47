#pragma once

#include <kerntab/tensor/detail/elementwise.hpp>
#include <kerntab/values/host.hpp>

namespace kerntab::detail {

template <class Combine, host_tensor T>
T host_combine(auto& /*session*/, const HostPlacement& host, const T& x, const T& y) {
  return {host, combine<Combine>(x, y)};
}

}  // namespace kerntab::detail
