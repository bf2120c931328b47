#include "tables/skeletons.hpp"

#include <algorithm>
#include <set>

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
      parameters.push_back(join({"std::same_as<", read_type(in), ">"}));
    }
  } while (in.accept(","));
  return join({"template <", joined(parameters, ", "), ">\n"});
}

std::string skeleton(const cpp_op& op, const cpp_row& one) {
  // An op that is declared elsewhere has attributes of types that the table may not name.
  std::vector<std::string> parameters = {"auto& /*session*/",
                                         join({"const ", one.entry->placement, "& /*placement*/"})};
  for (const attribute& named : op.entry->attributes.value_or(attribute_list())) {
    const std::size_t position = parameters.size() - 2;
    parameters.push_back(
        join({"const ", op.callable.empty() ? "auto" : op.attributes[position].type, "& /*",
              named.name, "*/"}));
  }
  for (std::size_t i = 0; i != one.inputs.size(); ++i)
    parameters.push_back(join({"const ", one.inputs[i], "& /*x", i, "*/"}));
  return join({"\n", template_head(one.kernel.arguments), one.entry->output, " ", one.kernel.name,
               "(\n    ", joined(parameters, ", "),
               ") {\n  throw kerntab::error(\"not written yet: ", one.entry->text(), "\");\n}\n"});
}

/// A kernel in another namespace, or a template outside the op's own, is somebody else's.
bool is_ours(const cpp_kernel& kernel) {
  return std::all_of(kernel.name.begin(), kernel.name.end(), detail::is_word_char);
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
    for (const cpp_table& part : op.tables) {
      for (const cpp_row& one : part.rows) {
        const cpp_kernel& kernel = one.kernel;
        if (is_ours(kernel) && !names.contains(cpp_kernel{kernel.scope, kernel.name}.text()))
          by_scope[kernel.scope] += skeleton(op, one);
      }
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
