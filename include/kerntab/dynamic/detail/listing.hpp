#pragma once

/// The kernels in an open registry, and their count against its limits.

#include <cstddef>
#include <kerntab/dynamic/boxed_kernel.hpp>
#include <kerntab/dynamic/detail/row_records.hpp>
#include <kerntab/dynamic/registry_keys.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>

namespace kerntab::detail {

/// One installed kernel. It never changes once it is listed, but for `holders`.
template <class = void>  // So that only the files that use it compile it.
struct listing {
  /// A table's row, which outlives every registry.
  listing(const boxed_row& lasting, install_options options, std::string from)
      : op(lasting.op), row(&lasting), where(std::move(options)), origin(std::move(from)) {}

  /// A callable, whose row and state the handles share with this.
  listing(const op_key& key, table_source record, install_options options, source_line from)
      : own(std::make_unique<own_row>(key, record, from)),
        op(key.is_name() ? op_key(own->name) : key),
        row(&own->row),
        where(std::move(options)),
        origin(join({from.file, ":", from.line})) {}

  struct own_row {
    own_row(const op_key& key, table_source record, source_line from)
        : boxed({&record, 1}),
          name(key.text()),
          row(boxed.rows()[0]),
          names(name, *row.table_row, from) {
      row.names = &names;
      row.table_row = nullptr;
    }

    boxed_rows boxed;
    std::string name;
    boxed_row row;
    lazy_names names;
  };

  std::unique_ptr<const own_row> own;
  op_key op;
  const boxed_row* row;
  install_options where;
  const home_names* home = lasting_home(where);
  std::string origin;
  std::shared_ptr<void> state;
  kernel_state for_kernels;
  /// Only for a creator: `create(state, attributes, input types)` makes the state of a kernel.
  std::shared_ptr<void> (*create)(void*, box_ref, std::span<const type_id>) = nullptr;
  mutable std::size_t holders = 0;  ///< How many registrations have it.

  [[nodiscard]] std::string describe_home() const {
    return join({"provider ", quote(where.provider), ", arch ", quote(where.arch)});
  }

  static boxed_kernel kernel_of(const std::shared_ptr<const listing>& one) {
    if (!one->own) return boxed_kernel(*one->row, one->home);
    return {*one->row, one->home, {one, &one->for_kernels}};
  }

 private:
  /// One copy of each pair of names, for good, so that a kernel can point to its own without
  /// counting references.
  static const home_names* lasting_home(const install_options& where) {
    struct pool {
      struct nothing {};
      std::mutex guard;
      std::map<home_names, nothing> homes;
    };
    static pool& kept = *new pool;
    const std::lock_guard lock(kept.guard);
    return &kept.homes.try_emplace({where.provider, where.arch}).first->first;
  }
};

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
