#pragma once

/// Input files, places in them, and the faults found there.

#include <cstdint>
#include <initializer_list>
#include <kerntab/files/detail/cursor.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kerntab::cli {

using detail::join;
using detail::quote;
using detail::replaced;
using detail::syntax_error;
using detail::take_line;
using detail::trim;

inline constexpr std::size_t max_table_bytes = std::size_t{256} << 20U;

struct place {
  std::shared_ptr<const std::string> file;
  std::size_t line = 1;
  std::size_t column = 1;

  [[nodiscard]] std::string text() const { return join({*file, ":", line, ":", column}); }
};

[[noreturn]] inline void fail_at(const place& at, std::initializer_list<detail::piece> cause) {
  detail::fail({at.text(), ": ", join(cause)});
}

/// A fault in text that a `source` holds, at the start of `where`.
[[noreturn]] inline void fail_at(std::string_view where,
                                 std::initializer_list<detail::piece> cause) {
  throw syntax_error(std::to_address(where.begin()), join(cause));
}

/// The text of a file, as UTF-8 without a byte order mark.
class source {
 public:
  source(std::string name, std::string bytes);
  static source read(const std::string& path, std::size_t limit = max_table_bytes);

  [[nodiscard]] const std::string& name() const { return *name_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] place place_of(const char* at) const;
  [[nodiscard]] place place_of(std::string_view part) const {
    return place_of(std::to_address(part.begin()));
  }

 private:
  std::shared_ptr<const std::string> name_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
};

/// Collects faults, so that one run reports many.
class fault_list {
 public:
  void add(const place& at, std::string_view cause);

  /// Runs `action`, and notes a `syntax_error` from it.
  template <class Action>
  void attempt(const source& file, Action action) {
    try {
      action();
    } catch (const syntax_error& failure) {
      add(file.place_of(failure.at), failure.what());
    }
  }

  /// Raises the faults so far, if there are any.
  void raise() const;

 private:
  std::string text_;
  std::size_t count_ = 0;
};

/// "; did you mean 'x'?", or nothing when no name is close.
std::string suggestion(std::string_view given, const std::vector<std::string_view>& names);

/// With a question mark for each control character.
std::string printable(std::string_view text);

std::string lower_case(std::string_view text);

/// The items, with `gap` between them.
template <class Strings>
std::string joined(const Strings& items, std::string_view gap) {
  std::string text;
  bool first = true;
  for (const auto& item : items) text.append(std::exchange(first, false) ? "" : gap).append(item);
  return text;
}

}  // namespace kerntab::cli
