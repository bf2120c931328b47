#pragma once

#include <initializer_list>
#include <kerntab/dynamic/jump_table.hpp>
#include <vector>

namespace kerntab {
namespace detail {

/// A base, so that it is made before the jump table that points to it.
template <class Part>
struct joined_rows {
  std::vector<boxed_row> all;
  call_index index{all};
  lazy_index ready{index};

  explicit joined_rows(std::initializer_list<Part> parts) : all(gather(parts)) {
    if (const boxed_row* const twice = index.repeated_row())
      refuse(dispatch_fault::duplicate,
             {"two of the joined tables have ", to_string(twice->info())});
  }

  static std::vector<boxed_row> gather(std::initializer_list<Part> parts) {
    std::vector<boxed_row> rows;
    for (const Part& one : parts)
      rows.insert(rows.end(), one.kerntab_rows().begin(), one.kerntab_rows().end());
    return rows;
  }
};

}  // namespace detail

/// One jump table with the rows of several, which separate files can then compile side by side.
/// Finding a row costs the same as in any other. It must outlive the kernels resolved from it.
template <any_session Session>
class joined_jump_table : detail::joined_rows<jump_table<Session>>, public jump_table<Session> {
 public:
  /// A row that is in two parts is a `dispatch_error`.
  joined_jump_table(std::initializer_list<jump_table<Session>> parts)
      : detail::joined_rows<jump_table<Session>>(parts),
        jump_table<Session>(this->ready, this->all.size()) {}
};

}  // namespace kerntab
