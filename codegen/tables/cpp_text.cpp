#include "tables/cpp_text.hpp"

#include <algorithm>
#include <set>

#include "tables/syntax.hpp"

namespace kerntab::cli {
namespace {

std::set<std::string_view> words_of(std::string_view text) {
  std::set<std::string_view> words;
  for (lexer in(text); !in.at_end();) words.insert(in.take());
  return words;
}

bool is_type_keyword(std::string_view word) {
  static const auto words = words_of(
      "bool char char8_t char16_t char32_t const double false float int long short signed true "
      "unsigned void wchar_t");
  return words.contains(word);
}

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

/// Compilers' own words, such as `_Pragma` and `__attribute__`, and our macros.
void refuse_reserved(std::string_view word) {
  if ((word.size() > 1 && word[0] == '_' && (word[1] == '_' || is_upper(word[1]))) ||
      word.starts_with("KERNTAB_"))
    detail::fail({quote(word), " is a reserved name in C++"});
}

std::string with_checked_words(std::string type) {
  for (lexer in(type); !in.at_end();) {
    const std::string_view word = in.take();
    refuse_reserved(word);
    if (is_keyword(word) && !is_type_keyword(word))
      detail::fail({quote(word), " is a C++ keyword"});
  }
  return type;
}

}  // namespace

bool is_keyword(std::string_view word) {
  static const auto words = words_of(
      "alignas alignof and and_eq asm auto bitand bitor break case catch class co_await co_return "
      "co_yield compl concept const_cast consteval constexpr constinit continue decltype default "
      "delete do dynamic_cast else enum explicit export extern for friend goto if inline mutable "
      "namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
      "register reinterpret_cast requires return sizeof static static_assert static_cast struct "
      "switch template this thread_local throw try typedef typeid typename typeof union using "
      "virtual volatile while xor xor_eq");
  return words.contains(word) || is_type_keyword(word);
}

bool is_standard_macro(std::string_view word) {
  static const auto words = words_of(
      "errno math_errhandling NULL EOF WEOF BUFSIZ NAN INFINITY HUGE_VAL RAND_MAX EXIT_SUCCESS "
      "EXIT_FAILURE CHAR_BIT SIZE_MAX EDOM ERANGE EILSEQ EINVAL ENOENT ENOMEM EAGAIN EIO EPERM "
      "EEXIST EBUSY EINTR EFAULT EPIPE ELOOP ETIME SEEK_SET SEEK_CUR SEEK_END BIG_ENDIAN "
      "LITTLE_ENDIAN BYTE_ORDER");
  const bool is_limit = (word.starts_with("INT") || word.starts_with("UINT")) &&
                        (word.ends_with("_MIN") || word.ends_with("_MAX"));
  return is_limit || words.contains(word);
}

bool cannot_be_called(std::string_view word) {
  static const auto words = words_of(
      "assert alloca offsetof setjmp va_arg va_copy va_end va_start linux unix i386 stdin stdout "
      "stderr strdupa strndupa "
      "htobe16 htobe32 htobe64 htole16 htole32 htole64 be16toh be32toh be64toh le16toh le32toh "
      "le64toh assert_perror sigsetjmp makedev major minor");
  return words.contains(word);
}

std::string checked_type(std::string_view text) {
  return with_checked_words(read_whole(text, read_type));
}

std::string checked_output(std::string_view text) {
  return with_checked_words(read_whole(text, read_output));
}

std::string checked_name(std::string_view text) {
  const std::string_view name = read_whole(text, [](lexer& in) { return in.name("a name"); });
  refuse_reserved(name);
  if (is_keyword(name)) detail::fail({quote(name), " is a C++ keyword"});
  return std::string(name);
}

std::string checked_namespace(std::string_view text) {
  return read_whole(text, [](lexer& in) {
    std::string path = checked_name(in.name("a name"));
    while (in.accept("::")) path += "::" + checked_name(in.name("a name"));
    return path;
  });
}

std::string checked_include(std::string_view text) {
  const bool system = text.starts_with('<') && text.ends_with('>');
  const std::string_view path = system ? text.substr(1, text.size() - 2) : text;
  if (path.empty() || path.find_first_of("\"<>\\") != std::string_view::npos ||
      printable(path) != path)
    detail::fail({quote(text), " cannot be the name of a header"});
  return system ? std::string(text) : join({"\"", path, "\""});
}

std::string comment(std::string_view text) {
  // A backslash, or the trigraph for one, would continue the comment on the next line.
  std::string line = printable(text);
  std::replace_if(line.begin(), line.end(), [](char c) { return c == '\\' || c == '?'; }, '_');
  return join({"// ", line, "\n"});
}

std::string identifier_for(std::string_view op_name) {
  std::string name;
  for (lexer in(op_name); !in.at_end();) {
    const bool is_word = in.at_name() || in.at_number();
    const std::string_view token = in.take();
    name += is_word ? token : "_";
  }
  return name;
}

std::string snake_case(std::string_view name) {
  std::string text;
  for (std::size_t i = 0; i != name.size(); ++i) {
    const bool starts_word =
        i != 0 && is_upper(name[i]) && name[i - 1] != '_' &&
        (is_lower(name[i - 1]) || (i + 1 != name.size() && is_lower(name[i + 1])));
    text.append(starts_word ? "_" : "").push_back(name[i]);
  }
  return lower_case(text);
}

}  // namespace kerntab::cli
