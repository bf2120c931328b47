#include "tables/lookup.hpp"

#include <algorithm>
#include <kerntab/dynamic/detail/miss.hpp>

namespace kerntab::cli {
namespace {

using detail::input_form;
using detail::relation;

relation relation_between(std::string_view input, std::string_view given) {
  if (given == "void" || given == "None") return relation::optional;
  if (item_type(given) != item_type(input)) return relation::unrelated;
  switch (form_of_input(given)) {
    case input_form::variadic: return relation::list;
    case input_form::optional: return relation::optional;
    case input_form::changed: return input == given ? relation::same : relation::unrelated;
    default: return relation::same;
  }
}

std::string named_types(std::span<const input_form> forms, const std::vector<std::string>& inputs) {
  std::string key;
  for (std::size_t i = 0; i != forms.size() && i != inputs.size(); ++i) {
    const bool is_last_list = forms[i] == input_form::variadic && i + 1 == forms.size();
    if (forms[i] != input_form::optional && !is_last_list) key.append(item_type(inputs[i])) += '\n';
  }
  return key;
}

}  // namespace

input_form form_of_input(std::string_view input) {
  if (input.ends_with("...")) return input_form::variadic;
  const std::string_view word = form_word(input);
  return word.empty()    ? input_form::plain
         : word == "mut" ? input_form::changed
                         : input_form::optional;
}

row_finder::row_finder(const row_list& rows) : rows_(&rows) {
  form_list forms;
  for (const row_entry& one : rows) {
    by_op_[one.op->name].push_back(&one);
    types_.insert(value_type(one.output));
    forms.clear();
    for (const std::string& input : one.inputs) {
      types_.insert(item_type(input));
      forms.push_back(form_of_input(input));
    }
    by_forms_[one.op->name][forms][named_types(forms, one.inputs)].push_back(&one);
  }
}

std::span<const row_entry* const> row_finder::rows_of(std::string_view op) const {
  const auto found = by_op_.find(op);
  return found != by_op_.end() ? std::span(found->second) : std::span<const row_entry* const>();
}

std::vector<const row_entry*> row_finder::find(const named_call& call) const {
  struct contest {
    detail::best_row<const row_entry*> best;
    std::vector<const row_entry*> taking;
  };
  std::map<std::string_view, contest> by_placement;
  const auto shapes = by_forms_.find(call.op);
  if (shapes == by_forms_.end()) return {};
  for (const auto& [forms, rows] : shapes->second) {
    const auto alike = rows.find(named_types(forms, call.inputs));
    for (const row_entry* one :
         alike != rows.end() ? std::span(alike->second) : std::span<const row_entry* const>()) {
      const std::string_view placement = short_placement(one->placement);
      if (!call.placement.empty() && placement != short_placement(call.placement)) continue;
      if (!call.output.empty() && one->output != call.output &&
          value_type(one->output) != call.output)
        continue;
      const detail::ranking its =
          detail::rank(forms, call.inputs.size(), [&](std::size_t input, std::size_t argument) {
            return relation_between(one->inputs[input], call.inputs[argument]);
          });
      if (!its.takes) continue;
      by_placement[placement].best.offer(one, its);
      by_placement[placement].taking.push_back(one);
    }
  }
  std::vector<const row_entry*> found;
  for (const auto& [placement, one] : by_placement) {
    for (const row_entry* row : one.taking) {
      if (!one.best.has_winner() || row == one.best.row()) found.push_back(row);
    }
  }
  return found;
}

std::string row_finder::miss(const named_call& call) const {
  detail::call_names names{
      call.op, call.placement, {call.inputs.begin(), call.inputs.end()}, call.output};
  if (call.placement.empty()) names.placement = "any placement";
  for (const row_entry& one : *rows_) {
    if (short_placement(one.placement) == call.placement) names.placement = one.placement;
  }
  if (by_op_.contains(call.op)) {
    detail::nearest_rows nearest(names.view());
    for (const row_entry* one : rows_of(call.op)) {
      const std::vector<std::string_view> inputs(one->inputs.begin(), one->inputs.end());
      nearest.offer({one->op->name, one->placement, inputs, one->output},
                    join({"  (", printable(one->declared_at()), ")"}));
    }
    return nearest.message();
  }
  std::vector<std::string_view> ops;
  ops.reserve(rows_->size());
  for (const row_entry& one : *rows_) ops.push_back(one.op->name);
  return join({"the table has no op ", quote(call.op), suggestion(call.op, ops)});
}

}  // namespace kerntab::cli
