#pragma once

/// Holds an open registry to its `registry_limits`.

#include <cstddef>
#include <kerntab/dispatch/dispatch_error.hpp>
#include <kerntab/dynamic/registry_keys.hpp>
#include <map>
#include <span>
#include <string>

namespace kerntab::detail {

/// Counts a tree of names: providers, the archs of each, and the custom ops of each of those.
template <class Listing>
class usage {
 public:
  explicit usage(const registry_limits& limits) : limits_(limits) {}

  /// Counts one kernel, or raises an error and changes nothing.
  void add(const Listing& one) {
    if (one.where.provider.empty() || one.where.arch.empty() || one.op.text().empty()) {
      refuse(dispatch_fault::empty_name,
             {"the name of ", one.op.text().empty() ? "an op" : "a provider or an arch",
              " must not be empty"});
    }
    walk(one, [&](const std::string& parent, const std::string& path, const level& at) {
      const auto above = counts_.find(parent);
      if (!counts_.contains(path) && (above != counts_.end() ? above->second.names : 0) >= at.limit)
        refuse(dispatch_fault::over_limit,
               {"no room for ", quote(at.name), ": the limit is ", at.limit, " ", at.what});
    });
    walk(one, [&](const std::string& parent, const std::string& path, const level& /*at*/) {
      if (counts_[path].kernels++ == 0) ++counts_[parent].names;
    });
  }

  void remove(const Listing& one) {
    walk(one, [&](const std::string& parent, const std::string& path, const level& /*at*/) {
      if (--counts_.at(path).kernels != 0) return;
      counts_.erase(path);
      if (const auto above = counts_.find(parent); above != counts_.end()) --above->second.names;
    });
  }

 private:
  struct count {
    std::size_t kernels = 0;
    std::size_t names = 0;
  };

  struct level {
    std::string name;
    std::size_t limit;
    const char* what;
  };

  void walk(const Listing& one, const auto& visit) const {
    const level levels[] = {{one.where.provider, limits_.providers, "providers"},
                            {one.where.arch, limits_.archs_per_provider, "archs per provider"},
                            {one.op.text(), limits_.custom_ops_per_arch, "custom ops per arch"}};
    std::string parent;
    for (const level& at : std::span(levels, one.op.is_name() ? 3 : 2)) {
      // With its length, so that no name can pass for two.
      std::string path = join({parent, at.name.size(), ":", at.name});
      visit(parent, path, at);
      parent = std::move(path);
    }
  }

  registry_limits limits_;
  std::map<std::string, count> counts_;
};

}  // namespace kerntab::detail
