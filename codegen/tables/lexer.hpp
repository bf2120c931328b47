#pragma once

#include <string_view>

#include "tables/source.hpp"

namespace kerntab::cli {

enum class language : unsigned char { rust, cpp };

/// The tokens of Rust or C++, as far as they must be told apart to find names and to match
/// brackets. Comments are skipped, and a literal is one token. Faults are `syntax_error`s.
class lexer {
 public:
  explicit lexer(std::string_view text, language rules = language::rust);

  /// Empty at the end.
  [[nodiscard]] std::string_view peek() const { return token_; }
  [[nodiscard]] bool at_end() const { return token_.empty(); }
  [[nodiscard]] bool at_name() const;
  [[nodiscard]] bool at_number() const;

  std::string_view take();
  bool accept(std::string_view token);
  void expect(std::string_view token);
  void expect_end() const;
  std::string_view name(std::string_view wanted);
  [[noreturn]] void expected(std::string_view wanted) const;

  /// Takes one token or, at an opening bracket, all up to its partner. Returns what it passed.
  std::string_view take_group();

 private:
  void skip_blanks();
  void skip_block_comment();
  [[nodiscard]] std::size_t token_length() const;
  [[nodiscard]] std::size_t quoted_length(std::size_t start) const;
  [[nodiscard]] std::size_t raw_string_length(std::string_view prefix) const;

  std::string_view rest_;
  std::string_view token_;
  language rules_;
};

}  // namespace kerntab::cli
