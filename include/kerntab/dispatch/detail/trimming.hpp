#pragma once

/// Which rows a build kept, when it was given a log of those that a program runs.

#include <cstdint>
#include <kerntab/dispatch/dispatch_error.hpp>
#include <kerntab/table/row_info.hpp>
#include <span>
#include <string_view>

namespace kerntab::detail {

/// A hash of a log's line, less its spaces. If two collide, a row is kept that need not be.
constexpr std::uint64_t line_mark(std::string_view text, std::uint64_t mark = 0) {
  for (const char *at = text.data(), *end = at + text.size(); at != end; ++at) {
    if (static_cast<unsigned char>(*at) > ' ')
      mark = (mark ^ static_cast<unsigned char>(*at)) * 0x100000001B3;
  }
  return mark;
}

/// That of `to_string(row)`.
constexpr std::uint64_t line_mark(const row_info& row) {
  std::uint64_t mark = 0;
  for (const std::string_view piece : {row.op, {"on"}, row.placement, {":("}})
    mark = line_mark(piece, mark);
  for (const std::string_view& input : row.inputs)
    mark = line_mark(input, line_mark(&input == row.inputs.data() ? "" : ",", mark));
  return line_mark(row.output, line_mark(")->", mark));
}

constexpr bool has_mark(std::span<const std::uint64_t> marks, std::uint64_t wanted) {
  const std::uint64_t *at = marks.data(), *const end = at + marks.size();
  while (at != end && *at != wanted) ++at;
  return at != end;
}

/// A session's shards set this to the hashes of the logged rows. It is null where nothing was
/// trimmed.
template <class Session>
inline constinit const std::span<const std::uint64_t>* logged_rows = nullptr;

[[gnu::cold]] inline std::string why_trimmed(const row_info& row) {
  return join({"no kernel for ", to_string(row),
               ": it was trimmed from this build, since the ROW_LOG does not have it"});
}

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_trimmed(const std::string_view& op,
                                                                  const row_text& row) {
  refuse(dispatch_fault::not_found, {why_trimmed(row_names(op, row).info())});
}

}  // namespace kerntab::detail
