#include "tables/lexer.hpp"

#include <algorithm>
#include <vector>

namespace kerntab::cli {
namespace {

constexpr std::string_view opening_brackets = "([{";
constexpr std::string_view closing_brackets = ")]}";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::size_t character_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xc0U) == 0x80)
    ++length;
  return length;
}

}  // namespace

lexer::lexer(std::string_view text, language rules) : rest_(text), rules_(rules) { take(); }

bool lexer::at_name() const {
  return !at_end() && !is_digit(token_[0]) &&
         std::all_of(token_.begin(), token_.end(), detail::is_word_char);
}

bool lexer::at_number() const {
  return !at_end() && is_digit(token_[0]) &&
         std::all_of(token_.begin(), token_.end(), detail::is_word_char);
}

std::string_view lexer::take() {
  skip_blanks();
  const std::string_view next = rest_.substr(0, rest_.empty() ? 0 : token_length());
  rest_.remove_prefix(next.size());
  return std::exchange(token_, next);
}

bool lexer::accept(std::string_view token) {
  if (token_ != token) return false;
  take();
  return true;
}

void lexer::expect(std::string_view token) {
  if (!accept(token)) expected(quote(token));
}

void lexer::expect_end() const {
  if (!at_end()) fail_at(token_, {"unexpected ", quote(token_)});
}

std::string_view lexer::name(std::string_view wanted) {
  if (!at_name()) expected(wanted);
  return take();
}

void lexer::expected(std::string_view wanted) const {
  fail_at(token_, {"expected ", wanted, ", but found ", at_end() ? "nothing" : quote(token_)});
}

std::string_view lexer::take_group() {
  const std::string_view first = token_;
  std::string_view last;
  std::vector<std::string_view> open;
  do {
    if (at_end()) {
      if (open.empty()) expected("more");
      fail_at(open.back(), {"this ", quote(open.back()), " is not closed"});
    }
    if (opening_brackets.find(token_[0]) != std::string_view::npos) {
      open.push_back(token_);
    } else if (const std::size_t which = closing_brackets.find(token_[0]);
               which != std::string_view::npos) {
      if (open.empty()) expect_end();
      if (open.back()[0] != opening_brackets[which])
        expected(quote(closing_brackets.substr(opening_brackets.find(open.back()[0]), 1)));
      open.pop_back();
    }
    last = take();
  } while (!open.empty());
  return {first.begin(), last.end()};
}

void lexer::skip_blanks() {
  while (!rest_.empty()) {
    const char c = rest_[0];
    if (c == ' ' || (c >= '\t' && c <= '\r')) {
      rest_.remove_prefix(1);
    } else if (rest_.starts_with("\xc2\xa0")) {  // A no-break space.
      rest_.remove_prefix(2);
    } else if (rest_.starts_with("//")) {
      rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    } else if (rest_.starts_with("/*")) {
      skip_block_comment();
    } else {
      return;
    }
  }
}

void lexer::skip_block_comment() {
  const std::string_view start = rest_;
  rest_.remove_prefix(2);
  for (std::size_t depth = 1; depth != 0;) {
    if (rest_.empty()) fail_at(start, {"this comment is not closed"});
    const bool opens = rules_ == language::rust && rest_.starts_with("/*");
    const bool closes = rest_.starts_with("*/");
    depth = depth + static_cast<std::size_t>(opens) - static_cast<std::size_t>(closes);
    rest_.remove_prefix(opens || closes ? 2 : 1);
  }
}

std::size_t lexer::token_length() const {
  const char c = rest_[0];
  if (detail::is_word_char(c)) {
    const bool separators = rules_ == language::cpp && is_digit(c);
    std::size_t length = 1;
    while (length < rest_.size() &&
           (detail::is_word_char(rest_[length]) || (separators && rest_[length] == '\'')))
      ++length;
    return std::max(length, raw_string_length(rest_.substr(0, length)));
  }
  if (c == '"') return quoted_length(0);
  if (c == '\'' && rest_.size() > 2) {
    // In Rust, a quote that one character does not close starts a lifetime.
    const std::size_t after = 1 + character_length(rest_.substr(1));
    if (rest_[1] == '\\' || rest_.substr(after, 1) == "'") return quoted_length(0);
  }
  for (const std::string_view symbol : {"::", "->", "=>", "..."}) {
    if (rest_.starts_with(symbol)) return symbol.size();
  }
  return character_length(rest_);
}

std::size_t lexer::quoted_length(std::size_t start) const {
  for (std::size_t at = start + 1; at < rest_.size(); at += rest_[at] == '\\' ? 2 : 1) {
    if (rest_[at] == rest_[start]) return at + 1;
  }
  fail_at(rest_, {"this quote is not closed"});
}

/// Zero when `prefix` starts none.
std::size_t lexer::raw_string_length(std::string_view prefix) const {
  const std::string_view after = rest_.substr(prefix.size());
  std::size_t opening = 0;
  std::string closing;
  if (rules_ == language::rust && (prefix == "r" || prefix == "br" || prefix == "cr")) {
    opening = after.find_first_not_of('#');
    if (opening == std::string_view::npos || after[opening] != '"') return 0;
    closing = '"' + std::string(opening, '#');
  } else if (rules_ == language::cpp && prefix == "R" && after.starts_with('"')) {
    opening = std::min(after.find('('), after.size());
    closing = join({")", after.substr(1, opening - 1), "\""});
  } else {
    return 0;
  }
  const std::size_t end = after.find(closing, opening + 1);
  if (end == std::string_view::npos) fail_at(rest_, {"this raw string is not closed"});
  return prefix.size() + end + closing.size();
}

}  // namespace kerntab::cli
