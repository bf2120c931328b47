#include "tables/syntax.hpp"

#include <algorithm>
#include <set>

#include "tables/defaults.hpp"

namespace kerntab::cli {
namespace {

constexpr std::size_t max_type_depth = 32;

/// Words that a type's next word may follow, as in `unsigned long int`.
bool is_modifier(std::string_view word) {
  return word == "const" || word == "unsigned" || word == "signed" || word == "long" ||
         word == "short";
}

/// What a type may have besides, in one place of a row.
struct allowing {
  bool references = false;
  bool blanks = false;
};

std::string read_nested_type(lexer& in, std::size_t depth, allowing more);

std::string read_number(lexer& in) {
  const bool negative = in.accept("-");
  if (!in.at_number()) in.expected("a number");
  return join({negative ? "-" : "", in.take()});
}

/// After `<`. C++ deduces what Rust leaves to inference, and has no lifetimes.
std::string read_arguments(lexer& in, std::size_t depth, allowing more) {
  std::vector<std::string> arguments;
  while (!in.accept(">")) {
    if (in.accept("'")) {
      in.name("a lifetime");
    } else if (in.at_number() || in.peek() == "-") {
      arguments.push_back(read_number(in));
    } else if (more.blanks || !in.accept("_")) {
      arguments.push_back(read_nested_type(in, depth + 1, more));
    }
    if (in.peek() != ">" && !in.accept(",")) in.expected("',' or '>'");
  }
  return arguments.empty() ? "" : join({"<", joined(arguments, ", "), ">"});
}

/// After `(`: Rust's unit or a tuple.
std::string read_tuple(lexer& in, std::size_t depth, allowing more) {
  std::vector<std::string> parts;
  while (!in.accept(")")) {
    parts.push_back(read_nested_type(in, depth + 1, more));
    if (in.peek() != ")" && !in.accept(",")) in.expected("',' or ')'");
    if (parts.size() == 1 && in.peek() == ")") in.expected("a second part of the tuple");
  }
  return parts.empty() ? "void" : join({"std::tuple<", joined(parts, ", "), ">"});
}

std::string read_nested_type(lexer& in, std::size_t depth, allowing more) {
  if (depth == max_type_depth)
    fail_at(in.peek(), {"this type is nested more than ", max_type_depth, " deep"});
  if (in.accept("(")) return read_tuple(in, depth, more);
  if (in.accept("[")) {
    const std::string item = read_nested_type(in, depth + 1, more);
    in.expect(";");
    const std::string length = read_number(in);
    in.expect("]");
    return join({"std::array<", item, ", ", length, ">"});
  }
  std::string text = in.accept("::") ? "::" : "";
  for (bool goes_on = true; goes_on;) {
    std::string_view word = in.name("a type");
    for (; is_modifier(word) && in.at_name(); word = in.take()) text.append(word).append(" ");
    text += word;
    goes_on = in.accept("::");
    if (in.accept("<")) {  // Rust writes `::<` in a path.
      text += read_arguments(in, depth, more);
      goes_on = in.accept("::");
    }
    if (goes_on) text += "::";
  }
  while (in.accept("*")) text += '*';
  if (more.references && in.accept("&")) text += '&';
  return text;
}

std::string read_input(lexer& in) {
  std::string type = read_type(in);
  if (type == "vec" && in.accept("[")) {
    type = read_type(in);
    in.expect("]");
    return type + "...";
  }
  for (const std::string_view form : {"vec", "mut", "opt"}) {
    const std::size_t start = type.starts_with("kerntab::") ? 9 : 0;
    if (type.compare(start, 4, join({form, "<"})) != 0 || !type.ends_with('>')) continue;
    // Read again, so that `vec<A, B>` and `vec<A>::B<C>` do not pass for one type.
    std::string item = type.substr(start + 4, type.size() - start - 5);
    try {
      item = read_whole(item, read_type);
    } catch (const syntax_error&) {
      fail_at(in.peek(), {form, " takes one type"});
    }
    if (!form_word(item).empty() || (form != "vec" && in.peek() == "..."))
      fail_at(in.peek(), {"an input is only one of variadic, mut and opt"});
    return form == "vec" ? item + "..." : join({form, "<", item, ">"});
  }
  // Spreadsheets turn three dots into one character.
  return in.accept("...") || in.accept("\xe2\x80\xa6") ? type + "..." : type;
}

}  // namespace

std::string read_type(lexer& in) { return read_nested_type(in, 0, {}); }
std::string read_output(lexer& in) { return read_nested_type(in, 0, {.references = true}); }
std::string read_kernel(lexer& in) { return read_nested_type(in, 0, {.blanks = true}); }

std::string read_op_name(lexer& in) {
  std::string name(in.name("a name"));
  while (in.peek() == "::" || in.peek() == "." || in.peek() == "-" || in.peek() == "/") {
    name += in.take();
    name += in.at_number() ? in.take() : in.name("the rest of the name");
  }
  return name;
}

std::vector<std::string> read_inputs(lexer& in) {
  std::vector<std::string> inputs;
  const bool bracketed = in.accept("(");
  while (!in.at_end() && in.peek() != ")") {
    inputs.push_back(read_input(in));
    if (!in.accept(",")) break;
  }
  if (bracketed && !in.accept(")")) in.expected("',' or ')'");
  return inputs;
}

attribute_list read_attributes(lexer& in) {
  attribute_list attributes;
  std::set<std::string_view> names;
  while (!in.at_end() && in.peek() != "}" && in.peek() != "]") {
    const std::string_view name = in.name("the name of an attribute");
    if (!names.insert(name).second) fail_at(name, {"two attributes are called ", quote(name)});
    in.expect(":");
    attribute& added = attributes.emplace_back(attribute{std::string(name), read_type(in)});
    if (in.accept("=")) added.initial = read_default(in, added.type);
    if (!in.accept(",")) break;
  }
  return attributes;
}

kind read_kind(lexer& in) {
  const bool bracketed = in.accept("[");
  const std::string_view word = in.name("a kind");
  const auto* const found = std::find(kind_names.begin(), kind_names.end(), lower_case(word));
  if (found == kind_names.end()) {
    const std::string hint = suggestion(word, {kind_names.begin(), kind_names.end()});
    fail_at(word, {"unknown kind ", quote(word),
                   hint.empty() ? "; the kinds are " + joined(kind_names, ", ") : hint});
  }
  if (bracketed) in.expect("]");
  return static_cast<kind>(found - kind_names.begin());
}

}  // namespace kerntab::cli
