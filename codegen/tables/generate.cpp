#include "tables/generate.hpp"

#include <algorithm>
#include "tables/cpp_text.hpp"

namespace kerntab::cli {
namespace {

std::string banner(const gen_options& options) {
  std::string command = "kerntab " + options.command;
  const auto add = [&](std::string_view flag, std::string_view value) {
    if (value.starts_with('"')) value = value.substr(1, value.size() - 2);
    const char* const quotes = value.find_first_of("<>* ") == std::string_view::npos ? "" : "'";
    if (!value.empty()) command += join({" --", flag, " ", quotes, value, quotes});
  };
  add("namespace", options.name_space);
  add("name", options.name);
  add("from", options.from);
  for (const std::string& header : options.includes) add("include", header);
  for (const std::string& header : options.kernel_includes) add("kernels", header);
  for (const std::string& name : options.usings) add("using", name);
  for (const auto& [name, type] : options.types) add("type", join({name, "=", type}));
  for (const auto& [name, type] : options.ops) add("op", join({name, "=", type}));
  return join({comment("Generated; do not edit. To generate it again:"), comment("  " + command),
               "// clang-format off\n"});
}

std::string include_lines(const std::vector<std::string>& headers) {
  std::string text;
  for (const std::string& header : headers) text += join({"#include ", header, "\n"});
  return text;
}

std::string namespace_start(const gen_options& options) {
  return join({"\nnamespace ", options.name_space, " {\n\n"});
}

std::string namespace_end(const gen_options& options) {
  return join({"\n}  // namespace ", options.name_space, "\n"});
}

std::string names_from_elsewhere(const cpp_plan& plan, const gen_options& options) {
  std::string text;
  for (const std::string& name : options.usings) text += join({"using namespace ", name, ";\n"});
  for (const auto& [name, type] : plan.aliases) text += join({"using ", name, " = ", type, ";\n"});
  return text.empty() ? text : text + '\n';
}

std::string initialiser(const attribute& one) {
  return one.initial.empty() ? "" : " = " + one.initial;
}

std::string with_macro(const cpp_op& op) {
  std::string text = join({"KERNTAB_OP(", op.type, ", ", op.callable});
  for (const attribute& one : op.attributes)
    text += join({", (", one.type, ", ", one.name, ")", initialiser(one)});
  return text + ");\n";
}

/// For an op with an attribute whose member cannot have its name, which the macro would give it.
std::string without_macro(const cpp_op& op) {
  std::string members;
  std::vector<std::string> fields;
  for (std::size_t i = 0; const attribute& one : op.attributes) {
    members += join({"  ", one.type, " ", one.name, initialiser(one), ";\n"});
    fields.push_back(
        join({one.initial.empty() ? "kerntab::field<\"" : "kerntab::defaulted_field<\"",
              op.attribute_names[i++], "\", &", op.type, "::", one.name, ">"}));
  }
  return join({"struct ", op.type, " {\n", members, "  using kerntab_fields = kerntab::fields<",
               joined(fields, ", "), ">;\n};\n", "inline constexpr kerntab::op<", op.type, "> ",
               op.callable, "{};\n"});
}

std::string op_declaration(const cpp_op& op) {
  if (op.callable.empty()) return "";
  const bool keeps_names =
      std::ranges::equal(op.attributes, op.attribute_names, {}, &attribute::name);
  std::string text = keeps_names ? with_macro(op) : without_macro(op);
  for (const attribute& one : op.attributes) {
    if (one.name != "linux" && one.name != "unix") continue;  // Macros in the GNU dialects alone.
    text = join({"#pragma push_macro(\"", one.name, "\")\n#undef ", one.name, "\n", text,
                 "#pragma pop_macro(\"", one.name, "\")\n"});
  }
  if (op.type == op.entry->name) return text;
  if (const std::string& name = op.entry->name; identifier_for(name) != name || is_keyword(name) ||
                                                is_standard_macro(name) || cannot_be_called(name)) {
    return join({text, "kerntab::name_tag<kerntab::name_text<\"", name,
                 "\">> kerntab_name(std::type_identity<", op.type, ">);\n"});
  }
  return join({text, "namespace op_names { struct ", op.entry->name,
               "; }\nkerntab::name_tag<op_names::", op.entry->name,
               "> kerntab_name(std::type_identity<", op.type, ">);\n"});
}

std::string row_declaration(const cpp_row& one) {
  return join({"  (", one.entry->placement, ", (", joined(one.inputs, ", "), ") -> ",
               one.entry->output, ", ", to_string(one.entry->kind), ", ", one.kernel.text(),
               "),\n"});
}

std::string domain_declaration(const cpp_domain& domain) {
  std::vector<std::string> names;
  std::vector<std::string> variables;
  for (const variable& one : domain.variables) {
    names.push_back(one.name);
    variables.push_back(join({"(", one.name, ", kerntab::types<", joined(one.values, ", "), ">)"}));
  }
  std::string text = join({"(", joined(variables, ", "), ")"});
  if (domain.excluded.empty()) return text;
  return join({text, "\n  requires (!boost::mp11::mp_contains<kerntab::types<kerntab::types<",
               joined(domain.excluded, ">, kerntab::types<"), ">>, kerntab::types<",
               joined(names, ", "), ">>::value)"});
}

std::string table_declaration(const cpp_op& op, const cpp_table& part) {
  std::string text;
  if (part.lines.empty()) {
    text = join({"KERNTAB_KERNELS(", part.name, ", ", op.type, ",\n"});
    for (const cpp_row& one : part.rows) text += row_declaration(one);
  } else {
    text = join({"KERNTAB_FAMILY(", part.name, ", ", op.type, ", ", domain_declaration(part.domain),
                 ",\n"});
    for (const cpp_line& line : part.lines) text += row_declaration(line.pattern);
  }
  return text + ");\n\n";
}

std::string registry_of(std::string_view name, const std::vector<std::string>& parts) {
  return join({"struct ", name, " : kerntab::registry<", parts.empty() ? "" : "\n    ",
               joined(parts, ",\n    "), "> {};\n"});
}

/// The tables of a header, or else its selections from a compiled registry.
std::vector<std::string> parts_of(const cpp_plan& plan, const gen_options& options) {
  std::vector<std::string> parts;
  for (const cpp_op& op : plan.ops) {
    for (const cpp_table& part : op.tables) {
      if (options.from.empty()) {
        parts.push_back(part.name);
        continue;
      }
      for (const cpp_row& one : part.rows) {
        parts.push_back(
            join({"kerntab::only<", options.from, ", ", op.type, ", ", one.entry->placement, ", ",
                  one.entry->output, "(", joined(one.inputs, ", "), ")>"}));
      }
    }
  }
  return parts;
}

}  // namespace

std::string generate_header(const cpp_plan& plan, const gen_options& options) {
  std::vector<std::string> standard = {"<kerntab/core.hpp>"};
  if (options.from.empty())
    standard.insert(standard.begin(),
                    {"<array>", "<cstddef>", "<cstdint>", "<optional>", "<string>", "<vector>"});
  std::string text = namespace_start(options) + names_from_elsewhere(plan, options);
  for (const cpp_op& op : plan.ops) text += op_declaration(op);
  if (!options.kernel_includes.empty()) {
    text += join({namespace_end(options), "\n// After the ops, since kernels may call them.\n",
                  include_lines(options.kernel_includes), namespace_start(options)});
  }
  if (!text.ends_with("\n\n")) text += '\n';
  for (const cpp_op& op : plan.ops) {
    for (const cpp_table& part : op.tables)
      text += options.from.empty() ? table_declaration(op, part) : "";
  }
  text += registry_of(options.name, parts_of(plan, options));
  // Only where it is needed, since a 32-bit target has no such integers.
  if (text.find("kerntab::uint128") != text.npos || text.find("kerntab::int128") != text.npos)
    standard.emplace_back("<kerntab/support/int128.hpp>");
  return join({banner(options), "#pragma once\n\n", include_lines(standard),
               include_lines(options.includes), text, namespace_end(options)});
}

}  // namespace kerntab::cli
