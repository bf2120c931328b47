#include "tables/syntax.hpp"

#include <algorithm>
#include <set>

namespace kerntab::cli {
namespace {

constexpr std::size_t max_type_depth = 32;

/// Words that a type's next word may follow, as in `unsigned long int`.
bool is_modifier(std::string_view word) {
  return word == "const" || word == "unsigned" || word == "signed" || word == "long" ||
         word == "short";
}

std::string read_nested_type(lexer& in, std::size_t depth);

std::string read_number(lexer& in) {
  const bool negative = in.accept("-");
  if (!in.at_number()) in.expected("a number");
  return join({negative ? "-" : "", in.take()});
}

/// After `<`. C++ deduces what Rust leaves to inference, and has no lifetimes.
std::string read_arguments(lexer& in, std::size_t depth) {
  std::vector<std::string> arguments;
  while (!in.accept(">")) {
    if (in.accept("'")) {
      in.name("a lifetime");
    } else if (in.at_number() || in.peek() == "-") {
      arguments.push_back(read_number(in));
    } else if (!in.accept("_")) {
      arguments.push_back(read_nested_type(in, depth + 1));
    }
    if (in.peek() != ">" && !in.accept(",")) in.expected("',' or '>'");
  }
  return arguments.empty() ? "" : join({"<", joined(arguments, ", "), ">"});
}

std::string read_nested_type(lexer& in, std::size_t depth) {
  if (depth == max_type_depth)
    fail_at(in.peek(), {"this type is nested more than ", max_type_depth, " deep"});
  if (in.accept("[")) {
    const std::string item = read_nested_type(in, depth + 1);
    in.expect(";");
    const std::string length = read_number(in);
    in.expect("]");
    return join({"std::array<", item, ", ", length, ">"});
  }
  std::string text = in.accept("::") ? "::" : "";
  for (bool more = true; more;) {
    std::string_view word = in.name("a type");
    for (; is_modifier(word) && in.at_name(); word = in.take()) text.append(word).append(" ");
    text += word;
    more = in.accept("::");
    if (in.accept("<")) {  // Rust writes `::<` in a path.
      text += read_arguments(in, depth);
      more = in.accept("::");
    }
    if (more) text += "::";
  }
  while (in.accept("*")) text += '*';
  return text;
}

std::string read_input(lexer& in) {
  std::string type = read_type(in);
  if (type == "vec" && in.accept("[")) {
    type = read_type(in);
    in.expect("]");
    return type + "...";
  }
  for (const std::string_view start : {"vec<", "kerntab::vec<"}) {
    if (type.starts_with(start) && type.ends_with('>')) {
      // Read again, so that `vec<A, B>` and `vec<A>::B<C>` do not pass for one type.
      const std::string item = type.substr(start.size(), type.size() - start.size() - 1);
      try {
        return read_whole(item, read_type) + "...";
      } catch (const syntax_error&) {
        fail_at(in.peek(), {"vec takes one type"});
      }
    }
  }
  // Spreadsheets turn three dots into one character.
  return in.accept("...") || in.accept("\xe2\x80\xa6") ? type + "..." : type;
}

}  // namespace

std::string read_type(lexer& in) { return read_nested_type(in, 0); }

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
  while (!in.at_end() && in.peek() != "}") {
    const std::string_view name = in.name("the name of an attribute");
    if (!names.insert(name).second) fail_at(name, {"two attributes are called ", quote(name)});
    in.expect(":");
    attributes.push_back({std::string(name), read_type(in)});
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
