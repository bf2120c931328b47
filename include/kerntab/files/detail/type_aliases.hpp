#pragma once

#include <kerntab/files/detail/cursor.hpp>
#include <string_view>
#include <utility>

namespace kerntab::detail {

/// The host type that moose also calls `name`, or else `name`. Its scalars are tensors with no
/// axes.
constexpr std::string_view host_type_called(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> aliases[] = {
      {"PrfKey", "HostPrfKey"},
      {"Seed", "HostSeed"},
      {"Unit", "HostUnit"},
      {"Bit", "HostBitTensor"},
      {"Float32", "HostFloat32Tensor"},
      {"Float64", "HostFloat64Tensor"},
      {"Ring64", "HostRing64Tensor"},
      {"Ring128", "HostRing128Tensor"}};
  for (const auto& [alias, type] : aliases) {
    if (name == alias) return type;
  }
  return name;
}

/// Reads the name that starts a literal. A bare string has none.
inline std::string_view read_literal_type(cursor& in) {
  return in.peek() == '"' ? "HostString" : host_type_called(in.name("the type of a literal"));
}

}  // namespace kerntab::detail
