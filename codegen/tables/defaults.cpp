#include "tables/defaults.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>
#include <kerntab/support/int128.hpp>
#include <map>
#include <optional>

#include "tables/cpp_text.hpp"
#include "tables/syntax.hpp"

namespace kerntab::cli {
namespace {

constexpr std::size_t max_list_depth = 32;

/// What stands between the brackets of `type`, if that is one of `templates`.
std::optional<std::string_view> inside_of(std::string_view type,
                                          std::initializer_list<std::string_view> templates) {
  for (const std::string_view start : templates) {
    if (type.starts_with(start) && type.ends_with('>'))
      return type.substr(start.size(), type.size() - start.size() - 1);
  }
  return std::nullopt;
}

struct whole_range {
  std::int64_t least;
  std::uint64_t most;
};

std::optional<whole_range> range_of(std::string_view type) {
  static const std::map<std::string_view, whole_range> ranges = {
      {"i8", {INT8_MIN, INT8_MAX}},    {"i16", {INT16_MIN, INT16_MAX}},
      {"i32", {INT32_MIN, INT32_MAX}}, {"int", {INT32_MIN, INT32_MAX}},
      {"i64", {INT64_MIN, INT64_MAX}}, {"isize", {INT64_MIN, INT64_MAX}},
      {"u8", {0, UINT8_MAX}},          {"u16", {0, UINT16_MAX}},
      {"u32", {0, UINT32_MAX}},        {"u64", {0, UINT64_MAX}},
      {"usize", {0, UINT64_MAX}}};
  const auto found = ranges.find(type);
  return found != ranges.end() ? std::optional(found->second) : std::nullopt;
}

bool is_real(std::string_view type) {
  return type == "f32" || type == "f64" || type == "float" || type == "double";
}

template <class Number>
std::optional<Number> parsed(std::string_view text) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, problem] = std::from_chars(&text.front(), end, value);
  return problem == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

/// The lexer cuts `-1.5e-3` into several tokens, which touch each other.
std::string_view take_number(lexer& in) {
  const std::string_view first = in.take();
  const char* end = first.data() + first.size();
  while (!in.at_end() && in.peek().data() == end && in.peek() != "," && in.peek() != "]" &&
         in.peek() != "}")
    end += in.take().size();
  return {std::to_address(first.begin()), end};
}

bool is_whole(std::string_view number) {
  return number.find_first_not_of("-0123456789") == std::string_view::npos;
}

bool holds_exactly(double real, std::string_view whole) {
  char digits[320];
  const std::string_view shown(
      digits,
      std::to_chars(digits, std::end(digits), std::abs(real), std::chars_format::fixed, 0).ptr);
  return real == 0 || shown == whole.substr(whole.find_first_not_of("-0"));
}

/// Nothing when `type` cannot hold it.
std::optional<std::string> normal_number(std::string_view text, std::string_view type) {
  if (text.size() > 1 && text.starts_with('+')) text.remove_prefix(1);
  const auto range = range_of(type);
  if (!is_real(type)) {
    if (const auto whole = parsed<std::uint64_t>(text); whole && (!range || *whole <= range->most))
      return std::to_string(*whole);
    if (const auto whole = parsed<std::int64_t>(text);
        whole && *whole < 0 && (!range || *whole >= range->least))
      return std::to_string(*whole);
  }
  const auto real = parsed<double>(text);
  if (range || !real || std::isnan(*real)) return std::nullopt;
  if ((type == "f32" || type == "float") && !parsed<float>(text)) return std::nullopt;
  if (is_whole(text) && !holds_exactly(*real, text)) return std::string(text);
  if (is_whole(text) && !is_real(type) && *real != 0) return std::string(text);
  char chars[32];
  return std::string(chars, std::to_chars(chars, chars + sizeof chars, *real).ptr);
}

/// Only `\"` and `\\` are escapes, so the token is a literal in C++ too.
std::string read_string(lexer& in) {
  const std::string_view token = in.take();
  for (std::size_t i = 1; i + 1 < token.size(); i += token[i] == '\\' ? 2 : 1) {
    if (token[i] == '\\' && token[i + 1] != '"' && token[i + 1] != '\\')
      fail_at(token.substr(i), {R"(the only escapes in a default are \" and \\)"});
  }
  if (printable(token) != token) fail_at(token, {"a default cannot hold a control character"});
  return std::string(token);
}

std::string read_nested_default(lexer& in, std::string_view type, std::size_t depth) {
  const std::string_view start = in.peek();
  const auto require = [&](bool fits) {
    if (!fits) fail_at(start, {"this default is not a value of the type ", quote(type)});
  };
  if (const auto held = inside_of(type, {"Option<", "std::optional<"}))
    return in.accept("None") ? "None" : read_nested_default(in, *held, depth);

  auto items = inside_of(type, {"Vec<", "std::vector<"});
  if (const auto array = inside_of(type, {"std::array<"}); array && start == "[")
    items = array->substr(0, array->rfind(','));
  const bool is_text = type == "String" || type == "std::string";
  const bool is_own = !items && !is_text && type != "bool" && !range_of(type) && !is_real(type);
  if (in.accept("[")) {
    require((items || is_own) && depth != max_list_depth);
    std::vector<std::string> values;
    while (!in.accept("]")) {
      values.push_back(read_nested_default(in, items.value_or(""), depth + 1));
      if (in.peek() != "]" && !in.accept(",")) in.expected("',' or ']'");
    }
    return join({"[", joined(values, ", "), "]"});
  }
  if (start.starts_with('"')) {
    require(is_text || is_own);
    return read_string(in);
  }
  if (const std::string word = lower_case(start); word == "true" || word == "false") {
    require(type == "bool" || is_own);
    in.take();
    return word;
  }
  if (start == "None") fail_at(start, {"None is a default only for an Option"});
  if ((in.at_name() && start != "inf") || start == "::") return read_type(in);
  if (in.at_end() || start == ",") in.expected("a default");
  require(is_own || range_of(type) || is_real(type));
  const auto number = normal_number(take_number(in), type);
  require(number.has_value());
  return number.value_or("");
}

[[noreturn]] void refuse_default(std::string_view value, std::string_view type) {
  detail::fail({"the default ", quote(value), " is not a value of the type ", quote(type)});
}

/// C++ has no literal of 128 bits.
std::string wide_in_cpp(std::string_view number, std::string_view type) {
  const bool is_negative = number.starts_with('-');
  const uint128 most = type == "kerntab::uint128" ? (is_negative ? 0 : ~uint128{0})
                                                  : (~uint128{0} >> 1U) + (is_negative ? 1 : 0);
  uint128 size = 0;
  for (const char digit : number.substr(is_negative ? 1 : 0)) {
    if (__builtin_mul_overflow(size, 10, &size) ||
        __builtin_add_overflow(size, digit - '0', &size) || size > most)
      refuse_default(number, type);
  }
  const uint128 bits = is_negative ? 0 - size : size;
  return join({"static_cast<", type, ">(kerntab::uint128{", static_cast<std::uint64_t>(bits >> 64U),
               "U} << 64U | ", static_cast<std::uint64_t>(bits), "U)"});
}

std::string number_in_cpp(const std::string& number, std::string_view type) {
  const bool is_wide = type == "kerntab::uint128" || type == "kerntab::int128";
  if (!is_whole(number) && is_wide) refuse_default(number, type);
  if (number.ends_with("inf"))
    return number.substr(0, number.size() - 3) + "std::numeric_limits<float>::infinity()";
  if (!is_whole(number) || number == "-0") return number == "-0" ? "-0.0" : number;
  if (is_real(type)) {
    if (!holds_exactly(type == "float" ? parsed<float>(number).value_or(0)
                                       : parsed<double>(number).value_or(0),
                       number))
      refuse_default(number, type);
  } else if (is_wide && !parsed<std::uint64_t>(number)) {
    return wide_in_cpp(number, type);
  }
  if (parsed<std::int64_t>(number) == INT64_MIN) return "INT64_MIN";
  if (parsed<std::int64_t>(number)) return number;
  if (!is_real(type) && !parsed<std::uint64_t>(number)) refuse_default(number, type);
  return number + (parsed<std::uint64_t>(number) ? "U" : ".0");
}

std::string scalar_in_cpp(lexer& in, std::string_view type) {
  if (in.peek().starts_with('"')) {
    std::string text;  // Two question marks may start a trigraph.
    for (const char c : in.take()) text.append(c == '?' ? "\\" : "").push_back(c);
    return text;
  }
  if (is_real(type) && lower_case(in.peek()) == "nan")
    return in.take(), "std::numeric_limits<float>::quiet_NaN()";
  if ((in.at_name() && in.peek() != "inf") || in.peek() == "::") return checked_type(read_type(in));
  return number_in_cpp(std::string(take_number(in)), type);
}

/// A list within another value names its type, since braces alone could be taken for that value's.
std::string value_in_cpp(lexer& in, std::string_view type, bool is_inner) {
  if (in.accept("None")) return "std::nullopt";
  if (const auto held = inside_of(type, {"std::optional<"})) return value_in_cpp(in, *held, true);
  const auto array = inside_of(type, {"std::array<"});
  if (!in.accept("[")) {
    if (array && !in.at_name() && in.peek() != "::") refuse_default(in.peek(), type);
    return scalar_in_cpp(in, type);
  }
  const std::size_t comma = array ? array->rfind(", ") : 0;
  const std::string_view item =
      array ? array->substr(0, comma) : inside_of(type, {"std::vector<"}).value_or("");
  std::vector<std::string> values;
  for (; !in.accept("]"); in.accept(",")) values.push_back(value_in_cpp(in, item, true));
  const std::string list = join({"{", joined(values, ", "), "}"});
  if (array && comma != std::string_view::npos &&
      parsed<std::size_t>(array->substr(comma + 2)).value_or(values.size()) != values.size())
    refuse_default(list, type);
  return join({is_inner ? type : "", list});
}

}  // namespace

std::string read_default(lexer& in, std::string_view type) {
  return read_nested_default(in, type, 0);
}

std::string default_in_cpp(std::string_view value, std::string_view type) {
  return read_whole(value, [&](lexer& in) { return value_in_cpp(in, type, false); });
}

}  // namespace kerntab::cli
