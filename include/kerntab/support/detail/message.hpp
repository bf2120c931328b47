#pragma once

#include <concepts>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <kerntab/support/error.hpp>
#include <string>
#include <string_view>

namespace kerntab::detail {

[[gnu::cold, gnu::noinline]] inline std::string& append(std::string& text, std::string_view more) {
  return text.append(more.data(), more.size());
}

/// Part of a message. It is two words, so a call to `fail` adds little to a hot path or a build.
class piece {
 public:
  piece(const char* text) : text_(text), size_(ends_with_null) {}
  piece(std::string_view text) : text_(text.data()), size_(text.size()) {}
  piece(const std::string& text) : text_(text.data()), size_(text.size()) {}

  template <std::integral T>
  piece(T number)
      : number_(static_cast<unsigned long long>(number)),
        size_(std::signed_integral<T> ? is_signed : is_unsigned) {}

  // Every file that can fail compiles this, so it calls little that is inline.
  [[gnu::cold]] void append_to(std::string& out) const {
    char digits[24];
    const bool is_number = size_ == is_signed || size_ == is_unsigned;
    if (is_number)
      std::snprintf(digits, sizeof digits, size_ == is_signed ? "%lld" : "%llu", number_);
    const char* const text = is_number ? digits : text_;
    append(out, {text, size_ >= is_unsigned ? std::char_traits<char>::length(text) : size_});
  }

 private:
  enum : std::size_t { is_unsigned = ~std::size_t{2}, is_signed, ends_with_null };

  union {
    const char* text_;
    unsigned long long number_;
  };
  std::size_t size_;  ///< Of the text, or one of those three.
};

[[gnu::cold]] inline std::string join(std::initializer_list<piece> pieces) {
  std::string text;
  for (const piece& part : pieces) part.append_to(text);
  return text;
}

/// Without exceptions, the message is printed and the program ends.
template <std::derived_from<error> Error, class... Arguments>
[[noreturn, gnu::cold]] void raise_error(Arguments... arguments) {
#ifdef __cpp_exceptions
  throw Error(std::move(arguments)...);
#else
  std::fprintf(stderr, "kerntab: %s\n", Error(std::move(arguments)...).what());
  std::abort();
#endif
}

[[noreturn, gnu::cold]] inline void fail(std::initializer_list<piece> cause) {
  raise_error<error>(join(cause));
}

/// Extends the end of a message about a name that something lacks: "; it has a, b".
inline void add_known_name(std::string& ending, std::string_view name) {
  ending.append(ending.empty() ? "; it has " : ", ").append(name);
}

inline void write_hex(std::string& out, unsigned char byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  out += {digits[byte / 16], digits[byte % 16]};
}

/// Text from outside, made safe to show: quoted, cut short, and without control characters.
[[gnu::cold]] inline std::string quote(std::string_view text) {
  constexpr std::size_t longest = 80;

  std::string out = "'";
  for (const char c : text.substr(0, longest)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x20 && byte < 0x7f) {
      out += c;
    } else {
      write_hex(out += "\\x", byte);
    }
  }
  return out + (text.size() > longest ? "...'" : "'");
}

}  // namespace kerntab::detail
