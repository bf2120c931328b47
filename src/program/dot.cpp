#include <cstddef>
#include <kerntab/program/text.hpp>
#include <map>
#include <string>
#include "program/graph.hpp"

namespace kerntab {

std::string to_dot(const program& source) {
  constexpr const char* colours[] = {"#dbeafe", "#dcfce7", "#fef3c7",
                                     "#fce7f3", "#ede9fe", "#e5e7eb"};
  const detail::graph needs(source);
  std::map<std::string, std::string> groups;
  std::string edges;
  for (std::size_t i = 0; i != source.ops.size(); ++i) {
    const operation& step = source.ops[i];
    detail::require_text_form(source, step);
    std::string place(step.placement_text->name);
    step.placement_text->write(place, step.placement);
    std::string& group = groups[place];
    group += detail::join({"    n", i, " [label=\"", step.op_text->name, "\\n", step.name,
                           "\", tooltip=\"", step.output.name(), "\"];\n"});
    for (const std::size_t from : step.inputs)
      edges += detail::join({"  n", from, " -> n", i, ";\n"});
    if (const std::size_t send = needs.sender_of(i); send != detail::no_op) {
      edges += detail::join({"  n", send, " -> n", i, " [style=dashed, color=\"#dc2626\"];\n"});
    }
  }
  std::string out =
      "digraph program {\n  newrank=true;\n  fontname=Helvetica;\n  node [shape=box, "
      "style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, fontsize=11];\n";
  std::size_t number = 0;
  for (const auto& [place, nodes] : groups) {
    out += detail::join({"  subgraph cluster_", number, " {\n    style=filled;\n    color=\"",
                         colours[number % std::size(colours)], "\";\n    label="});
    detail::write_string(out, place);
    out += detail::join({";\n", nodes, "  }\n"});
    ++number;
  }
  return out + edges + "}\n";
}

}  // namespace kerntab
