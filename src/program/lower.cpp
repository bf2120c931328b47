#include <algorithm>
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

/// Growing copies every op, which doubles their memory for a moment. Room that is never touched
/// costs none, so this asks early for what the `done` ops of the source suggest.
void make_room(program_recorder& session, std::size_t done, std::size_t total) {
  const std::vector<operation>& ops = session.traced().ops;
  constexpr std::size_t most_growth = 16;
  if (4 * ops.size() > 3 * ops.capacity())
    session.reserve(ops.size() * std::min(2 * total / done, most_growth));
}

}  // namespace

lowering lower_with(const untyped_session& tracing, program_recorder& session,
                    std::span<const symbolic_type* const> outputs, const program& source) {
  symbolic_type_map types;
  learn_types(outputs, types);
  const auto in_session = [&](type_id type) {
    return types.contains(type.key()) ? types.at(type.key())->held : type;
  };

  std::vector<const operation*> origins;  // Of each op that is recorded.
  const auto transfer = [&](const operation& send, const operation& receive, const box& value) {
    const auto copy = [&](const operation& step, const std::vector<handle>& inputs) {
      const handle appended = session.append(operation(step), inputs);
      origins.resize(session.traced().ops.size(), &step);
      return types.at(step.output.key())
          ->from_handle(appended, step.placement.get<HostPlacement>());
    };
    box sent = copy(send, {types.at(receive.output.key())->handle_of(value)});
    return std::pair(std::move(sent), copy(receive, {}));
  };

  lowering out;
  std::size_t done = 0;
  stepper(source, tracing, in_session)
      .run(
          transfer,
          [&](const operation& step, const box&) {
            make_room(session, ++done, source.ops.size());
            origins.resize(session.traced().ops.size(), &step);
            while (out.reveals.size() != session.reveals().size()) {
              out.reveals.push_back(
                  {step.name, step.position, session.reveals()[out.reveals.size()].owner()});
            }
          },
          every_op);

  out.lowered = std::move(session).traced();
  out.lowered.file = source.file;
  name_source names(source);
  for (std::size_t i = 0; i != origins.size(); ++i) {
    const bool alone = (i == 0 || origins[i - 1] != origins[i]) &&
                       (i + 1 == origins.size() || origins[i + 1] != origins[i]);
    out.lowered.ops[i].name = alone ? origins[i]->name : names.after(origins[i]->name);
    out.lowered.ops[i].position = origins[i]->position;
  }
  return out;
}

}  // namespace kerntab::detail
