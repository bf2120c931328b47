#pragma once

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
  const provider_and_arch* owner = lasting_names(where);
  std::string origin;
  std::shared_ptr<void> state;
  kernel_state for_kernels;
  /// Only for a creator: `create(state, attributes, input types)` makes the state of a kernel.
  std::shared_ptr<void> (*create)(void*, box_ref, std::span<const type_id>) = nullptr;
  mutable std::size_t holders = 0;  ///< How many registrations have it.

  [[nodiscard]] std::string describe_owner() const {
    return join({"provider ", quote(where.provider), ", arch ", quote(where.arch)});
  }

  static boxed_kernel kernel_of(const std::shared_ptr<const listing>& one) {
    if (!one->own) return boxed_kernel(*one->row, one->owner);
    return {*one->row, one->owner, {one, &one->for_kernels}};
  }

 private:
  /// One copy of each pair of names, for good, so that a kernel can point to its own without
  /// counting references.
  static const provider_and_arch* lasting_names(const install_options& where) {
    struct pool {
      struct nothing {};
      std::mutex guard;
      std::map<provider_and_arch, nothing> owners;
    };
    static pool& kept = *new pool;
    const std::lock_guard lock(kept.guard);
    return &kept.owners.try_emplace({where.provider, where.arch}).first->first;
  }
};

}  // namespace kerntab::detail
