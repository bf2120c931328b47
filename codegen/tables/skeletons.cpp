#include "tables/skeletons.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "tables/family.hpp"
#include "tables/lexer.hpp"
#include "tables/syntax.hpp"

namespace kerntab::cli {
namespace {

/// Each name that stands outside all functions and classes, both alone and as "scope::name" with
/// the namespace or struct that is nearest around it.
std::set<std::string> names_in(std::string_view text) {
  std::set<std::string> names;
  std::vector<std::string_view> scopes = {""};
  std::string_view opening;  // The name of the scope that the next brace opens.
  bool in_heading = false;
  for (lexer in(text, language::cpp); !in.at_end();) {
    if (in.peek() == "{" && in_heading) {
      in.take();
      scopes.push_back(opening);
    } else if (in.peek() == "}" && scopes.size() > 1) {
      in.take();
      scopes.pop_back();
    } else if (in.at_name()) {
      opening = in.take();
      in_heading = in_heading || opening == "namespace" || opening == "struct";
      names.emplace(opening);
      names.insert(join({scopes.back(), "::", opening}));
      continue;
    } else if (in.take_group() == "::") {
      continue;
    }
    in_heading = false;
  }
  return names;
}

/// One overload for each list of arguments.
std::string template_head(std::string_view arguments) {
  if (arguments.empty()) return "";
  std::vector<std::string> parameters;
  lexer in(arguments.substr(1, arguments.size() - 2));
  do {
    if (in.accept("-") || in.at_number() || in.peek() == "true" || in.peek() == "false") {
      in.take();
      parameters.emplace_back("auto");
    } else {
      parameters.push_back(join({"std::same_as<", read_output(in), ">"}));
    }
  } while (in.accept(","));
  return join({"template <", joined(parameters, ", "), ">\n"});
}

/// `const T&`, also where `T` is a pointer or is const already.
std::string by_const_reference(std::string_view type) {
  if (type.ends_with('*')) return join({type, " const&"});
  return join({type.starts_with("const ") ? "" : "const ", type, "&"});
}

std::string parameter_for(std::string_view input, std::string_view in_cpp) {
  const std::string_view form = form_word(input);
  if (form == "mut") return join({item_type(input), "&"});
  std::string type = by_const_reference(form == "opt" ? item_type(input) : in_cpp);
  if (form == "opt") type.back() = '*';
  return type;
}

std::string skeleton(const cpp_op& op, const cpp_row& one, std::string_view head) {
  // An op that is declared elsewhere has attributes of types that the table may not name.
  std::vector<std::string> parameters = {
      "auto& /*session*/", by_const_reference(one.entry->placement) + " /*placement*/"};
  for (const attribute& named : op.entry->attributes.value_or(attribute_list())) {
    const std::size_t position = parameters.size() - 2;
    parameters.push_back(
        join({by_const_reference(op.callable.empty() ? "auto" : op.attributes[position].type),
              " /*", named.name, "*/"}));
  }
  for (std::size_t i = 0; i != one.inputs.size(); ++i)
    parameters.push_back(
        join({parameter_for(one.entry->inputs[i], one.inputs[i]), " /*x", i, "*/"}));
  return join({"\n", head, one.entry->output, " ", one.kernel.name, "(\n    ",
               joined(parameters, ", "),
               ") {\n  throw kerntab::error(\"not written yet: ", one.entry->text(), "\");\n}\n"});
}

/// The head of one template that serves a whole line, or nothing when its variables could not all
/// be given or deduced.
std::optional<std::string> generic_head(const cpp_row& pattern,
                                        const std::vector<variable>& variables) {
  std::vector<std::string_view> names;
  const auto is_named = [&](std::string_view word) {
    return std::find(names.begin(), names.end(), word) != names.end();
  };
  for (lexer in(pattern.kernel.arguments); !in.at_end();) {
    const std::string_view word = in.take();
    if (word == "<" && names.empty()) continue;
    if (word == "," || (word == ">" && in.at_end())) continue;
    const auto is_this = [&](const variable& one) { return one.name == word; };
    if (is_named(word) || std::none_of(variables.begin(), variables.end(), is_this))
      return std::nullopt;
    names.push_back(word);
  }
  for (const variable& one : variables) {
    if (is_named(one.name)) continue;
    if (!mentions(pattern.entry->call(), one.name)) return std::nullopt;
    names.emplace_back(one.name);
  }
  return join({"template <class ", joined(names, ", class "), ">\n"});
}

/// A kernel in another namespace, or a template outside the op's own, is somebody else's.
bool is_ours(const cpp_kernel& kernel) {
  return std::all_of(kernel.name.begin(), kernel.name.end(), detail::is_word_char);
}

std::string path_of(const cpp_kernel& kernel) {
  return cpp_kernel{kernel.scope, kernel.name}.text();
}

/// A kernel that only lines of one form name is one template. Any other has an overload for each
/// row, since templates for lines of several forms could be ambiguous.
std::vector<std::pair<cpp_kernel, std::string>> skeletons_of(const cpp_op& op) {
  std::map<std::string, std::set<std::string>> forms;  // By kernel.
  const auto note_form = [&](const cpp_row& one) {
    forms[path_of(one.kernel)].insert(one.kernel.arguments + one.entry->text());
  };
  for (const cpp_table& part : op.tables) {
    for (const cpp_line& line : part.lines) note_form(line.pattern);
    if (part.lines.empty()) std::for_each(part.rows.begin(), part.rows.end(), note_form);
  }
  std::vector<std::pair<cpp_kernel, std::string>> skeletons;
  std::set<std::string> generic;
  const auto add_each = [&](std::span<const cpp_row> rows) {
    for (const cpp_row& one : rows)
      skeletons.emplace_back(one.kernel, skeleton(op, one, template_head(one.kernel.arguments)));
  };
  for (const cpp_table& part : op.tables) {
    if (part.lines.empty()) add_each(part.rows);
    for (const cpp_line& line : part.lines) {
      const cpp_kernel& kernel = line.pattern.kernel;
      const auto head = generic_head(line.pattern, part.domain.variables);
      if (!head || forms[path_of(kernel)].size() != 1) {
        add_each(std::span(part.rows).subspan(line.first_row, line.row_count));
      } else if (generic.insert(path_of(kernel)).second) {
        skeletons.emplace_back(kernel, skeleton(op, line.pattern, *head));
      }
    }
  }
  return skeletons;
}

}  // namespace

std::string missing_skeletons(const cpp_plan& plan, const gen_options& options,
                              const source& written) {
  std::set<std::string> names;
  fault_list faults;
  faults.attempt(written, [&] { names = names_in(written.text()); });
  faults.raise();
  std::string text;
  for (const cpp_op& op : plan.ops) {
    std::map<std::string, std::string> by_scope;
    for (const auto& [kernel, body] : skeletons_of(op)) {
      if (is_ours(kernel) && !names.contains(path_of(kernel))) by_scope[kernel.scope] += body;
    }
    for (const auto& [scope, body] : by_scope) {
      const std::string name = join({options.name_space, scope.empty() ? "" : "::", scope});
      text += join({"\nnamespace ", name, " {\n", body, "\n}  // namespace ", name, "\n"});
    }
  }
  if (text.empty() || !written.text().empty()) return text;
  return "#pragma once\n\n// Kernels. The generated header includes this file, after the types and "
         "the ops.\n\n"
         "#include <concepts>\n" +
         text;
}

}  // namespace kerntab::cli
