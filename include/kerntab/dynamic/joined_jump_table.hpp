#pragma once

#include <initializer_list>
#include <kerntab/dynamic/jump_table.hpp>
#include <vector>

namespace kerntab {
namespace detail {

/// A base, so that it is made before the jump table that points to it.
struct joined_tables {
  std::vector<table_source> sources;
  lazy_index index{sources};

  ~joined_tables() { index.reset(); }
};

}  // namespace detail

/// One jump table with the rows of several, such as those of separate libraries. Finding a row
/// costs the same as in any other. It must outlive the kernels resolved from it.
template <any_session Session>
class joined_jump_table : detail::joined_tables, public jump_table<Session> {
 public:
  /// A row that is in two parts is a `dispatch_error`.
  joined_jump_table(std::initializer_list<jump_table<Session>> parts)
      : joined_tables{sources_of(parts)},
        jump_table<Session>(index, detail::lazy_index::uncounted) {
    detail::key_table<bool> seen(this->size());
    for (const detail::boxed_row& row : this->kerntab_rows()) {
      if (std::exchange(seen[row.identity()], true))
        detail::refuse(dispatch_fault::duplicate,
                       {"two of the joined tables have ", to_string(row.info())});
    }
  }

 private:
  static std::vector<detail::table_source> sources_of(
      std::initializer_list<jump_table<Session>> parts) {
    std::vector<detail::table_source> all;
    for (const jump_table<Session>& one : parts)
      all.insert(all.end(), one.kerntab_tables().begin(), one.kerntab_tables().end());
    return all;
  }
};

}  // namespace kerntab
