#include "tables/diff.hpp"

#include <map>
#include <set>

#include "tables/cpp_plan.hpp"
#include "tables/lookup.hpp"

namespace kerntab::cli {
namespace {

using row_group = std::vector<const row_entry*>;

/// "IndexAxis and index_axis", for each op of a table that a header is generated from.
using name_map = std::map<const op_entry*, std::string>;

name_map generated_names(const row_list& rows) {
  name_map names;
  if (!rows[0].origin.empty()) return names;  // It came from C++, whose callables it does not give.
  try {
    for (const cpp_op& op : plan_op_names(rows).ops)
      names[op.entry] = join({op.type, " and ", op.callable});
  } catch (const error&) {
    names.clear();  // No header can be generated from it.
  }
  return names;
}

/// Calls that a row takes, among them one for each way in which another row could take one too.
std::vector<named_call> calls_to(const row_entry& row) {
  constexpr std::size_t most = 256;
  std::vector<named_call> calls = {{row.op->name, row.placement, {}}};
  for (const std::string& input : row.inputs) {
    const std::string type(item_type(input));
    std::vector<std::vector<std::string>> ways = {{type}};
    if (form_of_input(input) == detail::input_form::optional) ways.push_back({"None"});
    if (form_of_input(input) == detail::input_form::variadic)
      ways = &input == &row.inputs.back() ? decltype(ways){{input}, {}, {type}}
                                          : decltype(ways){{input}};
    if (calls.size() >= most) ways.erase(ways.begin(), ways.end() - 1);
    std::vector<named_call> longer;
    for (const named_call& call : calls) {
      for (const auto& way : ways) {
        std::vector<std::string>& inputs = longer.emplace_back(call).inputs;
        inputs.insert(inputs.end(), way.begin(), way.end());
      }
    }
    calls = std::move(longer);
  }
  return calls;
}

class comparison {
 public:
  comparison(const row_list& before, const row_list& after)
      : old_names_(generated_names(before)),
        new_names_(generated_names(after)),
        old_finder_(before),
        new_finder_(after) {}

  /// The rows of one op name. Taking them an op at a time keeps the indexes small.
  void compare(const row_group& before, const row_group& after) {
    old_ = index(before);
    new_ = index(after);
    matched_.clear();
    for (const row_entry* was : before) {
      const auto kept = new_.by_text.find(was->text());
      const row_entry* const now = kept != new_.by_text.end() ? kept->second : successor(*was);
      if (now != nullptr) {
        compare_rows(*was, *now);
      } else {
        note('-', was->text(), "calls to it no longer compile");
      }
    }
    if (matched_.size() == after.size()) return;
    breakages_.clear();
    for (const row_entry* one : after) {
      for (const named_call& call : calls_to(*one)) find_breakage(call, *one->op);
    }
    for (const row_entry* now : after) {
      if (!matched_.contains(now)) note('+', now->text(), breakages_[now]);
    }
  }

  [[nodiscard]] table_diff result() const {
    return {join({report_, counts_[0], " added, ", counts_[1], " removed, ", counts_[2],
                  " changed; ", breaking_, " breaking\n"}),
            breaking_ != 0};
  }

 private:
  struct index {
    std::unordered_map<std::string, const row_entry*> by_text;
    std::unordered_map<std::string, std::vector<const row_entry*>> by_call;

    explicit index(const row_group& rows) {
      for (const row_entry* one : rows) {
        by_text.emplace(one->text(), one);
        by_call[one->call()].push_back(one);
      }
    }

    /// The row that a call without `.as<>` reaches.
    [[nodiscard]] const row_entry* only(const std::string& call) const {
      const auto found = by_call.find(call);
      return found != by_call.end() && found->second.size() == 1 ? found->second[0] : nullptr;
    }
  };

  [[nodiscard]] const row_entry* successor(const row_entry& was) const {
    return old_.only(was.call()) != nullptr ? new_.only(was.call()) : nullptr;
  }

  void note(char sign, std::string_view what, std::string_view breakage = "") {
    ++counts_[std::string_view("+-~").find(sign)];
    report_.append({sign, ' '}).append(what).append("\n");
    if (breakage.empty()) return;
    ++breaking_;
    report_ += join({"    breaks callers: ", breakage, "\n"});
  }

  /// Blames the added rows that take a call which had one row, if it now has none or another type.
  void find_breakage(const named_call& call, const op_entry& op) {
    // Two structs may share an op's name, and a call names the struct.
    const auto rows_in = [&](const row_finder& finder) {
      row_group found = finder.find(call);
      std::erase_if(found, [&](const row_entry* one) {
        return !one->op->type.empty() && !op.type.empty() && one->op->type != op.type;
      });
      return found;
    };
    const row_group was = rows_in(old_finder_);
    const row_group now = was.size() == 1 ? rows_in(new_finder_) : row_group();
    for (const row_entry* added : now) {
      if (matched_.contains(added) || (now.size() == 1 && added->output == was[0]->output))
        continue;
      const std::string taken = join({"a call with (", joined(call.inputs, ", "), ") "});
      breakages_.emplace(added, now.size() == 1 ? join({taken, "now gives ", added->output,
                                                        ", and not ", was[0]->output})
                                : added->inputs == was[0]->inputs
                                    ? join({"it differs only in output from the row that gives ",
                                            was[0]->output, ", so plain calls now need .as<>"})
                                    : taken + "is now ambiguous");
    }
  }

  void compare_rows(const row_entry& was, const row_entry& now) {
    matched_.insert(&now);
    if (compared_ops_.emplace(was.op.get(), now.op.get()).second) compare_ops(*was.op, *now.op);
    std::vector<std::string> changes;
    std::string_view breakage;
    if (was.kind != now.kind) {
      changes.push_back(change("kind", to_string(was.kind), to_string(now.kind)));
      // Each kind runs on, or records, every input that the one before it does.
      if (now.kind < was.kind) breakage = "a symbolic session now refuses some of its inputs";
    }
    if (was.output != now.output) {
      changes.push_back(change("output", was.output, now.output));
      breakage = "calls now give another type";
    }
    if (!was.kernel.empty() && !now.kernel.empty() && was.kernel != now.kernel)
      changes.push_back(change("kernel", printable(was.kernel), printable(now.kernel)));
    if (!changes.empty()) note('~', join({now.text(), "; ", joined(changes, "; ")}), breakage);
  }

  /// Only in what both tables say.
  void compare_ops(const op_entry& was, const op_entry& now) {
    const auto shown = [](const op_entry& op) {
      return join({"{", attribute_text(op.attributes), "}"});
    };
    if (was.attributes && now.attributes && !same_attributes(*was.attributes, *now.attributes)) {
      note('~', join({now.name, "; ", change("attributes", shown(was), shown(now))}),
           "calls and programs give the old ones");
    } else if (was.attributes && now.attributes) {
      compare_defaults(now.name, *was.attributes, *now.attributes);
    }
    if (old_names_.contains(&was) && new_names_.contains(&now) &&
        old_names_[&was] != new_names_[&now]) {
      note('~', join({now.name, "; ", change("in C++ it", old_names_[&was], new_names_[&now])}),
           "calls use the old names");
    }
  }

  void compare_defaults(std::string_view op, const attribute_list& was, const attribute_list& now) {
    const auto shown = [](const attribute& one) {
      return one.initial.empty() ? "none" : one.initial;
    };
    for (std::size_t i = 0; i != was.size(); ++i) {
      if (was[i].initial == now[i].initial) continue;
      note('~',
           join({op, "; ", change("the default of " + was[i].name, shown(was[i]), shown(now[i]))}),
           was[i].initial.empty() ? ""
                                  : "calls and programs that leave it out relied on the old one");
    }
  }

  static std::string change(std::string_view part, std::string_view was, std::string_view now) {
    return join({part, " was ", was, ", now ", now});
  }

  name_map old_names_;
  name_map new_names_;
  row_finder old_finder_;
  row_finder new_finder_;
  std::map<const row_entry*, std::string> breakages_;
  index old_{row_group()};
  index new_{row_group()};
  std::set<const row_entry*> matched_;
  std::set<std::pair<const op_entry*, const op_entry*>> compared_ops_;
  std::string report_;
  std::size_t counts_[3] = {};
  std::size_t breaking_ = 0;
};

}  // namespace

table_diff compare_tables(const row_list& before, const row_list& after) {
  std::map<std::string_view, std::pair<row_group, row_group>> by_op;
  for (const row_entry& one : before) by_op[one.op->name].first.push_back(&one);
  for (const row_entry& one : after) by_op[one.op->name].second.push_back(&one);
  comparison changes(before, after);
  for (const auto& [name, groups] : by_op) changes.compare(groups.first, groups.second);
  return changes.result();
}

}  // namespace kerntab::cli
