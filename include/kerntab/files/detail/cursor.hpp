#pragma once

#include <cerrno>
#include <charconv>
#include <clocale>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <kerntab/files/detail/lines.hpp>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/support/detail/text.hpp>
#include <string>
#include <string_view>

namespace kerntab::detail {

/// A fault at a place in a line, which the reader turns into a line and a column.
struct syntax_error : error {
  syntax_error(const char* where, std::string cause) : error(std::move(cause)), at(where) {}
  const char* at;
};

/// Which characters a token may have: those of a word, and `others`.
struct character_set {
  bool has[256]{};

  constexpr explicit character_set(std::string_view others) {
    for (char c = ' '; c != '~'; ++c)
      has[static_cast<unsigned char>(c)] = is_word_char(c) || others.find(c) != others.npos;
  }
};

inline constexpr character_set name_characters("");
inline constexpr character_set bare_characters(".-+");

/// Whether all of `text` is a number that fits.
template <class Number>
[[gnu::flatten]] bool parse_number(std::string_view text, Number& value) {
  const char* const first = text.data();
  const char* const last = first + text.size();
  if constexpr (requires { std::from_chars(last, last, value); }) {
    const auto [stop, problem] = std::from_chars(first, last, value);
    return problem == std::errc{} && stop == last;
  } else {
    // libc++ has no from_chars for floats before version 20.
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    const std::string ended(text);
    char* stop = nullptr;
    errno = 0;
    value = static_cast<Number>(sizeof(Number) == sizeof(float)
                                    ? strtof_l(ended.c_str(), &stop, plain)
                                    : strtod_l(ended.c_str(), &stop, plain));
    const bool out_of_range = errno == ERANGE && (value == 0 || value > 1 || value < -1);
    return *stop == '\0' && !out_of_range && text.find_first_of("xX") == text.npos;
  }
}

/// False for a number that is no character.
inline bool append_utf8(std::string& out, std::uint32_t code) {
  if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return false;
  const unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr unsigned leads[] = {0, 0xc0, 0xe0, 0xf0};
  out += static_cast<char>(leads[more] | code >> (6 * more));
  for (unsigned left = more; left-- != 0;)
    out += static_cast<char>(0x80U | (code >> (6 * left) & 0x3fU));
  return true;
}

/// Reads the tokens of one line. Spaces and tabs between them mean nothing.
class cursor {
 public:
  explicit cursor(std::string_view line) : at_(line.data()), end_(line.data() + line.size()) {}

  /// The start of the next token.
  [[gnu::always_inline]] const char* here() {
    const char* next = at_;
    while (next != end_ && (*next == ' ' || *next == '\t')) ++next;
    return at_ = next;
  }
  std::string_view rest() { return {here(), end_}; }
  char peek() { return here() != end_ ? *at_ : '\0'; }
  bool at_end() { return here() == end_ || rest().starts_with("//"); }

  [[noreturn, gnu::cold]] static void fail_at(const char* where,
                                              std::initializer_list<piece> cause) {
    throw syntax_error(where, join(cause));
  }
  [[noreturn, gnu::cold]] void expected(std::string_view wanted) {
    fail_at(here(), {"expected ", wanted, ", but found ",
                     at_end() ? "the end of the line" : quote(rest().substr(0, 20))});
  }

  [[gnu::always_inline]] bool accept(char symbol) {
    if (here() == end_ || *at_ != symbol) return false;
    ++at_;
    return true;
  }
  [[gnu::always_inline]] void expect(char symbol) {
    if (!accept(symbol)) expected(symbol);
  }
  [[noreturn, gnu::cold]] void expected(char symbol) { expected(quote({&symbol, 1})); }

  /// One or more characters of a set.
  std::string_view token(std::string_view wanted, const character_set& set) {
    const char* const start = here();
    const char* stop = start;
    while (stop != end_ && set.has[static_cast<unsigned char>(*stop)]) ++stop;
    if (stop == start) expected(wanted);
    at_ = stop;
    return {start, stop};
  }
  std::string_view name(std::string_view wanted) { return token(wanted, name_characters); }
  /// Other projects put `.`, `-`, `/` and `::` in them.
  std::string_view op_name() {
    static constexpr character_set op_characters(".-/");
    const char* const start = &token("an op", op_characters).front();
    while (std::string_view(at_, end_).starts_with("::")) {
      at_ += 2;
      token("the rest of the op's name", op_characters);
    }
    return {start, at_};
  }
  /// A number or a role.
  std::string_view bare(std::string_view wanted) { return token(wanted, bare_characters); }

  /// A number's text, without a leading `+`.
  std::string_view digits() {
    const std::string_view text = bare("a number");
    return text.substr(text.size() > 1 && text[0] == '+' && text[1] != '-' ? 1 : 0);
  }

  template <class Number>
  Number number() {
    const std::string_view text = digits();
    Number value{};
    if (!parse_number(text, value)) {
      fail_at(&text.front(), {quote(text), " is not a ",
                              std::floating_point<Number> ? "number"
                              : std::is_signed_v<Number>  ? "whole number"
                                                          : "whole number from 0 up",
                              " that fits ", 8 * sizeof(Number), " bits"});
    }
    return value;
  }

  /// In double quotes, with JSON's one-letter escapes, \xHH for a byte and \u{H...} for a
  /// character.
  std::string string() {
    expect('"');
    std::string text;
    for (const char* const start = at_ - 1; at_ == end_ || *at_ != '"';) {
      if (at_ == end_) fail_at(start, {"this string is not closed"});
      *at_ == '\\' ? read_escape(text) : text.push_back(*at_++);
    }
    ++at_;
    return text;
  }

  /// Calls `read()` for each item between the brackets. A comma may follow the last.
  template <class Read>
  void list(char open, char close, Read read) {
    expect(open);
    while (!accept(close)) {
      read();
      if (accept(',')) continue;
      if (!accept(close)) expected(join({"',' or ", quote({&close, 1})}));
      return;
    }
  }

  /// Passes over balanced brackets, and returns the text with them.
  std::string_view bracketed(char open, char close) {
    const char* const start = here();
    expect(open);
    // Most have nothing nested and no string, and searching is quicker than walking.
    const std::string_view after(at_, end_);
    if (const std::string_view inside = after.substr(0, after.find(close));
        inside.size() != after.size() && inside.find(open) == inside.npos &&
        inside.find('"') == inside.npos) {
      at_ += inside.size() + 1;
      return {start, at_};
    }
    for (std::size_t depth = 1; depth != 0;) {
      if (at_ == end_) fail_at(start, {"this ", quote({&open, 1}), " is not closed"});
      if (*at_ == '"') {
        string();
      } else {
        depth += static_cast<std::size_t>(*at_ == open) - static_cast<std::size_t>(*at_ == close);
        ++at_;
      }
    }
    return {start, at_};
  }

 private:
  void read_escape(std::string& out) {
    const std::string_view text(at_, end_);
    const auto hex = [&](std::size_t from, std::size_t to, std::uint32_t& value) {
      return to <= text.size() && from < to &&
             std::from_chars(at_ + from, at_ + to, value, 16).ptr == at_ + to;
    };
    const std::size_t letter =
        text.size() < 2 ? text.npos : std::string_view("\"\\/ntrbf").find(text[1]);
    const std::size_t brace = text.substr(0, 10).find('}');
    std::uint32_t value = 0;
    if (letter != text.npos) {
      out += "\"\\/\n\t\r\b\f"[letter];
      at_ += 2;
    } else if (text.starts_with("\\x") && hex(2, 4, value)) {
      out += static_cast<char>(value);
      at_ += 4;
    } else if (text.starts_with("\\u{") && hex(3, brace, value) && append_utf8(out, value)) {
      at_ += brace + 1;
    } else {
      fail_at(at_, {"unknown escape in a string"});
    }
  }

  const char* at_;
  const char* end_;
};

inline void write_string(std::string& out, std::string_view text) {
  out += '"';
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
      write_hex(out += "\\x", static_cast<unsigned char>(c));
    } else {
      (out += c == '"' || c == '\\' ? "\\" : "") += c;
    }
  }
  out += '"';
}

/// Calls `write(item)` for each item, with commas between.
template <class Items, class Write>
void write_list(std::string& out, char open, char close, const Items& items, Write write) {
  out += open;
  const char* gap = "";
  for (const auto& item : items) {
    out += gap;
    write(item);
    gap = ", ";
  }
  out += close;
}

}  // namespace kerntab::detail
