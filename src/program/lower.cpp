#include <kerntab/program/lower.hpp>
#include <unordered_map>

#include "program/stepper.hpp"

namespace kerntab::detail {
namespace {

using symbolic_type_map = std::unordered_map<std::uint64_t, const symbolic_type*>;

void learn_types(std::span<const symbolic_type* const> listed, symbolic_type_map& types) {
  for (const symbolic_type* one : listed) {
    if (types.emplace(one->plain.key(), one).second) learn_types(one->parts, types);
  }
}

}  // namespace

packed_lowering lower_with(const untyped_session& tracing, program_recorder& session,
                           std::span<const symbolic_type* const> outputs,
                           const packed_program& source) {
  symbolic_type_map types;
  learn_types(outputs, types);
  const auto in_session = [&](type_id type) {
    return types.contains(type.key()) ? types.at(type.key())->held : type;
  };

  std::unordered_map<op_number, handle> sends;
  const auto transfer = [&](const op_view& step, const box& value) {
    const handle input = is_one_of<Send>(step)
                             ? types.at(source[step.inputs[0]].kind.output.key())->handle_of(value)
                             : sends.extract(step.inputs[0]).mapped();
    const handle appended = session.append_transfer(step, input);
    if (is_one_of<Send>(step)) sends.emplace(step.at, appended);
    return types.at(step.kind.output.key())
        ->from_handle(appended, step.placement.get<HostPlacement>());
  };

  packed_lowering out;
  std::vector<op_number> ends;  // For each op of the source, how many were recorded by its end.
  const auto done = [&](const op_view& step, const box& /*result*/) {
    ends.push_back(session.packed().size());
    while (out.reveals.size() != session.reveals().size()) {
      out.reveals.push_back({source.name_of(step.at), source.position_of(step.at),
                             session.reveals()[out.reveals.size()].owner()});
    }
  };
  stepper(source, tracing, in_session).run(transfer, done, every_op);

  out.lowered = std::move(session).packed();
  out.lowered.share_source(source);
  for (op_number from = 0, at = 0; from != source.size(); ++from) {
    for (; at != ends[from]; ++at) out.lowered.parts(at).origin = source.parts(from).origin;
  }
  return out;
}

}  // namespace kerntab::detail
