#pragma once

#include <kerntab/dynamic/boxed_kernel.hpp>
#include <kerntab/dynamic/detail/row_records.hpp>
#include <kerntab/dynamic/op_key.hpp>
#include <kerntab/dynamic/registry_options.hpp>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace kerntab::detail {

/// One copy of each pair of names, for good, so that a kernel can point to its own without counting
/// references.
inline const home_names& lasting_home(const install_options& where) {
  struct pool {
    std::mutex guard;
    std::set<home_names> homes;
  };
  static pool& kept = *new pool;
  const std::lock_guard lock(kept.guard);
  return *kept.homes.insert({where.provider, where.arch}).first;
}

/// One installed kernel. It never changes once it is listed.
struct listing : std::enable_shared_from_this<listing> {
  /// A table's row, which outlives every registry.
  listing(const boxed_row& lasting, install_options options, std::string from)
      : op(lasting.op),
        row(&lasting),
        where(std::move(options)),
        home(&lasting_home(where)),
        origin(std::move(from)) {}

  /// A callable, whose row and state the handles share with this.
  listing(const op_key& key, table_source record, install_options options, source_line from)
      : own(std::make_unique<own_row>(key, record, from)),
        op(key.is_name() ? op_key(own->name) : key),
        row(&own->row),
        where(std::move(options)),
        home(&lasting_home(where)),
        origin(join({from.file, ":", from.line})) {}

  struct own_row {
    own_row(const op_key& key, table_source record, source_line from)
        : boxed({&record, 1}), name(key.text()), row(boxed.rows()[0]), info(*row.info) {
      info.op = name;
      info.file = from.file;
      info.line = from.line;
      row.info = &info;
      row.table_row = nullptr;
    }

    boxed_rows boxed;
    std::string name;
    boxed_row row;
    row_info info;
  };

  std::unique_ptr<const own_row> own;
  op_key op;
  const boxed_row* row;
  install_options where;
  const home_names* home;
  std::string origin;
  std::shared_ptr<void> state;
  kernel_state for_kernels;

  /// Only for a creator: `create(state, attributes, input types)` makes the state of a kernel.
  std::shared_ptr<void> (*create)(void*, box_ref, std::span<const type_id>) = nullptr;

  [[nodiscard]] std::string describe_home() const {
    return join({"provider ", quote(where.provider), ", arch ", quote(where.arch)});
  }

  [[nodiscard]] boxed_kernel kernel() const {
    if (!own) return boxed_kernel(*row, home);
    return {*row, home, {shared_from_this(), &for_kernels}};
  }
};

using batch = std::vector<std::shared_ptr<const listing>>;

}  // namespace kerntab::detail
