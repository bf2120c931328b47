#pragma once

#include <initializer_list>
#include <kerntab/dynamic/jump_table.hpp>
#include <vector>

namespace kerntab {
namespace detail {

struct joined_rows {
  std::vector<boxed_row> all;
  slot_bits key_bits{};
  std::vector<slot> index{};

  explicit joined_rows(std::vector<boxed_row> gathered)
      : all(std::move(gathered)),
        key_bits{0, slot_mask(all.size())},
        index(slot_count(all.size())) {
    for (const boxed_row& one : all) {
      if (add_slot(index.data(), key_bits, key_with_output(one), one))
        refuse(dispatch_fault::duplicate, {"two of the joined tables have ", to_string(*one.info)});
    }
    for (const boxed_row& one : all) add_slot(index.data(), key_bits, one.key, one);
  }
};

}  // namespace detail

/// One jump table with the rows of several, which separate files can then compile side by side.
/// Finding a row costs the same as in any other. It must outlive the kernels resolved from it.
template <any_session Session>
class joined_jump_table : private detail::joined_rows, public jump_table<Session> {
 public:
  /// A row that is in two parts is a `dispatch_error`.
  joined_jump_table(std::initializer_list<jump_table<Session>> parts)
      : joined_rows(gather(parts)), jump_table<Session>(all, index.data(), key_bits) {}
  joined_jump_table(const joined_jump_table&) = delete;
  joined_jump_table& operator=(const joined_jump_table&) = delete;

 private:
  static std::vector<detail::boxed_row> gather(std::initializer_list<jump_table<Session>> parts) {
    std::vector<detail::boxed_row> gathered;
    for (const jump_table<Session>& part : parts)
      gathered.insert(gathered.end(), part.rows_.begin(), part.rows_.end());
    return gathered;
  }
};

}  // namespace kerntab
