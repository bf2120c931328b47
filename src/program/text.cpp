#include <kerntab/files/detail/file.hpp>
#include <kerntab/program/text.hpp>

#include "program/graph.hpp"
#include "program/program_reader.hpp"

namespace kerntab {

program detail::parse_with(const vocabulary& words, std::string_view text, std::string file) {
  if (text.size() > max_program_bytes) {
    throw program_error(detail::located(
        file, {1, 1},
        detail::join({"the program is past the limit of ", max_program_bytes, " bytes"})));
  }
  return program_reader(words, std::move(file)).read(text);
}

program detail::read_with(const vocabulary& words, const std::string& path) {
  return parse_with(words, file(path).read_all<program_error>(max_program_bytes), path);
}

namespace {

void write_line(std::string& out, const program& source, const operation& step) {
  const auto type_text = [](const operation& one) {
    return detail::declared_type{one.output, one.output_dtype}.text();
  };
  detail::require_text_form(source, step);
  out.append(step.name).append(" = ").append(step.op_text->name);
  step.op_text->write(out, step.op);
  if (step.input_fraction)
    out += detail::join({"{fractional_precision = ", *step.input_fraction, "}"});
  out += ": ";
  const auto write_type = [&](std::size_t from) { out += type_text(source.ops.at(from)); };
  if (step.variadic && !step.inputs.empty()) {
    detail::write_list(out, '[', ']', std::span(step.inputs).first(1), write_type);
  } else {
    detail::write_list(out, '(', ')', step.inputs, write_type);
  }
  out.append(" -> ").append(type_text(step)) += ' ';
  detail::write_list(out, '(', ')', step.inputs,
                     [&](std::size_t from) { out += source.ops.at(from).name; });
  out.append(" @").append(step.placement_text->name);
  step.placement_text->write(out, step.placement);
  out += '\n';
}

void require_same_meaning(const program& source) {
  const auto is_traced_load = [](const operation& step) {
    return step.position.line == 0 && detail::is_one_of<Load, LoadTensor>(step);
  };
  if (std::ranges::none_of(source.ops, is_traced_load)) return;
  const detail::graph needs(source);
  for (const auto& [load, save] : needs.early_loads()) {
    detail::fail_at(source, source.ops[load],
                    {"in a text, this Load would give what ", detail::quote(source.ops[save].name),
                     " saves later; save that under another key"});
  }
}

}  // namespace

std::string to_string(const program& source) {
  require_same_meaning(source);
  std::string text;
  for (const operation& step : source.ops) write_line(text, source, step);
  return text;
}

}  // namespace kerntab
