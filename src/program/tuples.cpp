#include <kerntab/program/detail/tuples.hpp>

namespace kerntab::detail {

void tuple_index::learn(type_id output, std::span<const part_record> parts) {
  for_each_nested(output, parts, [&](type_id type, std::span<const part_record> inside) {
    if (!inside.empty()) parts_.emplace(type.key(), inside);
  });
}

const part_record& tuple_index::part(type_id whole, std::size_t index) const {
  const auto found = parts_.find(whole.key());
  if (found == parts_.end()) fail({"a ", whole.name(), " is not a tuple"});
  if (index >= found->second.size()) fail({"a ", whole.name(), " has no part ", index});
  return found->second[index];
}

const part_record& tuple_index::checked_part(const TuplePart& op, std::span<const type_id> inputs,
                                             type_id output) const {
  if (inputs.size() != 1) fail({"TuplePart takes one input"});
  const part_record& found = part(inputs[0], op.index);
  if (found.type != output)
    fail({"this part is a ", found.type.name(), ", but the signature says ", output.name()});
  return found;
}

}  // namespace kerntab::detail
