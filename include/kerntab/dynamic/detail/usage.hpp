#pragma once

#include <cstddef>
#include <kerntab/dispatch/dispatch_error.hpp>
#include <kerntab/dynamic/op_key.hpp>
#include <kerntab/dynamic/registry_options.hpp>
#include <map>
#include <string>
#include <string_view>

namespace kerntab::detail {

/// Counts the providers, archs and custom ops in an open registry, against its limits.
class usage {
 public:
  explicit usage(const registry_limits& limits) : limits_(limits) {}

  /// Counts one kernel, or raises an error and changes nothing.
  void add(const install_options& where, const op_key& op) {
    if (where.provider.empty() || where.arch.empty() || op.text().empty()) {
      refuse(dispatch_fault::empty_name,
             {"the name of ", op.text().empty() ? "an op" : "a provider or an arch",
              " must not be empty"});
    }
    const auto* const archs = room_in(&providers_, where.provider, limits_.providers, "providers");
    const auto* const arch =
        room_in(archs, where.arch, limits_.archs_per_provider, "archs per provider");
    if (op.is_name())
      room_in(arch != nullptr ? &arch->custom_ops : nullptr, op.text(), limits_.custom_ops_per_arch,
              "custom ops per arch");

    arch_usage& counts = providers_[where.provider][where.arch];
    ++counts.kernels;
    if (op.is_name()) ++counts.custom_ops[op.text()];
  }

  void remove(const install_options& where, const op_key& op) {
    auto& archs = providers_.at(where.provider);
    arch_usage& counts = archs.at(where.arch);
    if (op.is_name() && --counts.custom_ops.at(op.text()) == 0) counts.custom_ops.erase(op.text());
    if (--counts.kernels == 0) archs.erase(where.arch);
    if (archs.empty()) providers_.erase(where.provider);
  }

 private:
  struct arch_usage {
    std::size_t kernels = 0;
    std::map<std::string, std::size_t> custom_ops;
  };

  /// What `name` has so far; or null for a new name, if there is room for it. A null map is empty.
  template <class T>
  static const T* room_in(const std::map<std::string, T>* used, const std::string& name,
                          std::size_t limit, const char* what) {
    if (used != nullptr && used->contains(name)) return &used->at(name);
    if ((used != nullptr ? used->size() : 0) >= limit)
      refuse(dispatch_fault::over_limit,
             {"no room for ", quote(name), ": the limit is ", limit, " ", what});
    return nullptr;
  }

  registry_limits limits_;
  std::map<std::string, std::map<std::string, arch_usage>> providers_;
};

}  // namespace kerntab::detail
