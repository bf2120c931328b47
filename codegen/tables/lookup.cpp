#include "tables/lookup.hpp"

#include <algorithm>
#include <kerntab/dynamic/detail/miss.hpp>

namespace kerntab::cli {
namespace {

bool takes_one(std::string_view input, std::string_view given) {
  const std::string_view form = form_word(input);
  return input == given || (!form.empty() && item_type(input) == given) ||
         (form == "opt" && (given == "void" || given == "None"));
}

/// Whether the inputs take these arguments through their forms.
bool takes_all(const std::vector<std::string>& inputs, const std::vector<std::string>& given) {
  if (std::equal(inputs.begin(), inputs.end(), given.begin(), given.end(), takes_one)) return true;
  if (inputs.empty() || !inputs.back().ends_with("...") || given.size() + 1 < inputs.size())
    return false;
  const auto rest = std::mismatch(inputs.begin(), inputs.end() - 1, given.begin(), takes_one);
  return rest.first == inputs.end() - 1 &&
         std::all_of(rest.second, given.end(),
                     [&](const std::string& type) { return type == item_type(inputs.back()); });
}

}  // namespace

row_finder::row_finder(const row_list& rows) : rows_(&rows) {
  for (const row_entry& one : rows) {
    by_op_[one.op->name].push_back(&one);
    types_.insert(value_type(one.output));
    for (const std::string& input : one.inputs) types_.insert(item_type(input));
  }
}

std::span<const row_entry* const> row_finder::rows_of(std::string_view op) const {
  const auto found = by_op_.find(op);
  return found != by_op_.end() ? std::span(found->second) : std::span<const row_entry* const>();
}

std::vector<const row_entry*> row_finder::find(const named_call& call) const {
  std::vector<const row_entry*> exact;
  std::vector<const row_entry*> through_roles;
  for (const row_entry* one : rows_of(call.op)) {
    if (!call.placement.empty() &&
        short_placement(one->placement) != short_placement(call.placement))
      continue;
    if (!call.output.empty() && one->output != call.output &&
        value_type(one->output) != call.output)
      continue;
    if (one->inputs == call.inputs) {
      exact.push_back(one);
    } else if (takes_all(one->inputs, call.inputs)) {
      through_roles.push_back(one);
    }
  }
  if (!call.placement.empty()) return exact.empty() ? through_roles : exact;
  exact.insert(exact.end(), through_roles.begin(), through_roles.end());
  return exact;
}

std::string row_finder::miss(const named_call& call) const {
  detail::call_names names{
      call.op, call.placement, {call.inputs.begin(), call.inputs.end()}, call.output};
  if (call.placement.empty()) names.placement = "any placement";
  // All are reserved, since each points into the one before.
  std::vector<std::vector<std::string_view>> inputs;
  std::vector<row_info> infos;
  std::vector<detail::candidate> candidates;
  inputs.reserve(rows_->size());
  infos.reserve(rows_->size());
  for (const row_entry& one : *rows_) {
    if (short_placement(one.placement) == call.placement) names.placement = one.placement;
    inputs.emplace_back(one.inputs.begin(), one.inputs.end());
    infos.push_back({one.op->name, one.placement, inputs.back(), one.output, one.kind, {}, {}});
    candidates.emplace_back(&infos.back(), join({"  (", printable(one.declared_at()), ")"}));
  }
  if (by_op_.contains(call.op))
    return join({"no kernel for ", names.text(), detail::nearest_rows(names, candidates)});
  std::vector<std::string_view> ops;
  ops.reserve(infos.size());
  for (const row_info& one : infos) ops.push_back(one.op);
  return join({"the table has no op ", quote(call.op), suggestion(call.op, ops)});
}

}  // namespace kerntab::cli
