#include "tables/cpp_plan.hpp"

#include <algorithm>
#include <set>

#include "tables/cpp_families.hpp"
#include "tables/cpp_kernels.hpp"
#include "tables/cpp_text.hpp"
#include "tables/defaults.hpp"
#include "tables/family.hpp"
#include "tables/lexer.hpp"

namespace kerntab::cli {
namespace {

// What KERNTAB_KERNELS and KERNTAB_OP can take.
constexpr std::size_t most_rows_per_table = 256;
constexpr std::size_t most_attributes = 256;
constexpr std::ptrdiff_t most_commas = 255;

std::string unreserved(const std::string& name) {
  return checked_name(is_keyword(name) || is_standard_macro(name) ? name + '_' : name);
}

[[noreturn]] void refuse_in_macro(std::string_view type) {
  detail::fail({quote(type),
                " has commas that a macro cannot take there; give it a plain name in the table, "
                "and map that with --type"});
}

/// Whether a `_` among a kernel's arguments has one that is not after it.
bool has_leading_blank(std::string_view kernel) {
  bool after_blank = false;
  for (lexer in(kernel); !in.at_end();) {
    const std::string_view word = in.take();
    if (after_blank && word != "_" && word != "," && word != ">") return true;
    after_blank = word == "_" || (after_blank && word == ",");
  }
  return false;
}

class planner {
 public:
  explicit planner(const gen_options& options) : options_(&options) {}

  cpp_plan run(const row_list& rows, bool ops_only) && {
    const auto groups = grouped_by_op(rows);
    for (const row_entry& one : rows) at(one.at, [&] { note_types(one); });
    for (const auto& group : groups)
      at(group[0]->op->at, [&] { add_op(*group[0]->op, !group[0]->origin.empty()); });
    faults_.raise();
    for (cpp_op& op : plan_.ops) at(op.entry->at, [&] { name_callable(op); });
    for (std::size_t i = 0; !ops_only && i != groups.size(); ++i) add_rows(groups[i], plan_.ops[i]);
    faults_.raise();
    check_options();
    return std::move(plan_);
  }

 private:
  template <class Action>
  void at(const place& where, Action action) {
    try {
      action();
    } catch (const error& failure) {
      faults_.add(where, failure.what());
    }
  }

  [[nodiscard]] bool declares() const { return options_->from.empty(); }

  void note_type(std::string_view type) {
    if (checked_types_.contains(type)) return;
    const std::string checked = checked_output(type);
    checked_types_.emplace(type);
    for (lexer in(checked); !in.at_end();) type_words_.emplace(in.take());
  }

  /// What a macro is given of a row must survive being cut at its commas.
  static void check_commas(const row_entry& written) {
    const std::string& output = written.output;
    if (written.placement.find(',') != std::string::npos) refuse_in_macro(written.placement);
    if (std::count(output.begin(), output.end(), ',') > most_commas ||
        output.find(", ::") != std::string::npos || output.find(", -") != std::string::npos)
      refuse_in_macro(output);
  }

  void note_types(const row_entry& one) {
    if (declares()) check_commas(one.line ? one.line->pattern : one);
    note_type(one.placement);
    note_type(one.output);
    for (const std::string& input : one.inputs) note_type(item_type(input));
    for (std::size_t i = 0; i != one.choice.size(); ++i) {
      const variable& declared = one.line->variables[i];
      if (!type_words_.contains(declared.name)) type_words_.insert(checked_name(declared.name));
      note_type(declared.values[one.choice[i]]);
    }
    if (!declares() || options_->ops.contains(one.op->name) ||
        !noted_ops_.insert(one.op.get()).second)
      return;
    for (const attribute& named : one.op->attributes.value_or(attribute_list())) {
      if (std::count(named.type.begin(), named.type.end(), ',') > most_commas)
        refuse_in_macro(named.type);
      note_type(from_rust(named.type, options_->types));
    }
  }

  [[nodiscard]] bool is_taken(const std::string& name) const {
    return type_words_.contains(name) || declared_.contains(name) || name == options_->name ||
           name == "std" || name == "kerntab";
  }

  std::string declare(const std::string& name) {
    if (is_taken(name))
      detail::fail({"the header would use the name ", quote(name), " for two things"});
    declared_.insert(checked_name(name));
    return name;
  }

  static std::string stem_of(const op_entry& entry) {
    return entry.type.empty() ? identifier_for(entry.name) : entry.type;
  }

  void add_op(const op_entry& entry, bool from_cpp) {
    cpp_op& op = plan_.ops.emplace_back(&entry);
    const std::string stem = stem_of(entry);
    if (const auto mapped = options_->ops.find(entry.own_name()); mapped != options_->ops.end()) {
      op.type = mapped->second;
      return;
    }
    // The callable that `gen` declares then has the name, so the struct gets another.
    const bool is_lower_case = stem == snake_case(stem);
    if (!declares()) {
      const bool generated = stem != entry.own_name() || (options_->from == "Kernels" && !from_cpp);
      op.type = checked_type(is_lower_case && generated ? stem + "Op" : stem);
      return;
    }
    // moose has both an op and a type called Shape.
    const bool clashes =
        is_taken(stem) || is_standard_macro(stem) || is_lower_case || stem == entry.callable;
    op.type = declare(clashes ? stem + "Op" : stem);
    op.callable = entry.callable.empty() ? snake_case(stem) : entry.callable;
    unreserved(identifier_for(entry.name));
    ++callable_uses_[op.callable];
    for (const attribute& named : entry.attributes.value_or(attribute_list())) {
      const std::string type = from_rust(named.type, options_->types);
      op.attribute_names.push_back(named.name);
      op.attributes.push_back({unreserved(named.name), type,
                               named.initial.empty() ? "" : default_in_cpp(named.initial, type)});
    }
    if (op.attributes.size() > most_attributes)
      detail::fail({"an op has at most ", most_attributes, " attributes"});
  }

  /// Rust's traits keep methods of one name apart, which a namespace cannot.
  void name_callable(cpp_op& op) {
    if (op.callable.empty()) return;
    const std::string name =
        callable_uses_[op.callable] == 1 ? op.callable : snake_case(identifier_for(op.entry->name));
    op.callable = declare(cannot_be_called(name) ? name + '_' : unreserved(name));
  }

  cpp_table& add_table(cpp_op& op) {
    const std::string stem = stem_of(*op.entry);
    const std::string name =
        op.tables.empty() ? stem + "Rows" : join({stem, "Rows", op.tables.size() + 1});
    if (declares()) declare(name);
    return op.tables.emplace_back(cpp_table{name});
  }

  cpp_row row_in_cpp(const row_entry& one, const std::vector<variable>& variables = {}) {
    cpp_row made{&one, inputs_in_cpp(one)};
    if (!declares()) return made;
    made.kernel =
        kernel_of(one, variables, snake_case(stem_of(*one.op)) + "_kernels", declared_, *options_);
    if (one.kernel.find('_') != std::string::npos && has_leading_blank(one.kernel)) {
      plan_.warnings.push_back(
          join({one.at.text(), ": warning: C++ deduces only the last template arguments, so ",
                printable(one.kernel), " is called as ", made.kernel.text()}));
    }
    return made;
  }

  /// Neighbouring lines with the same variables share a family.
  void add_line(const std::vector<const row_entry*>& rows, cpp_op& op) {
    const family_line& line = *rows[0]->line;
    cpp_domain domain = domain_of(rows);
    if (op.tables.empty() || op.tables.back().domain != domain ||
        op.tables.back().lines.size() == most_rows_per_table)
      add_table(op).domain = std::move(domain);
    cpp_table& part = op.tables.back();
    const cpp_row pattern = row_in_cpp(line.pattern, line.variables);
    part.lines.push_back({pattern, part.rows.size(), rows.size()});
    for (const row_entry* one : rows) {
      cpp_kernel kernel = pattern.kernel;
      kernel.arguments = substituted(kernel.arguments, line.variables, one->choice);
      if (!one->kernel.empty()) kernel.name = substituted(kernel.name, line.variables, one->choice);
      part.rows.push_back({one, inputs_in_cpp(*one), std::move(kernel)});
    }
  }

  /// Plain rows come first, so that they fill their tables.
  void add_rows(const std::vector<const row_entry*>& group, cpp_op& op) {
    std::vector<std::vector<const row_entry*>> lines;
    for (const row_entry* one : group) {
      if (one->line && declares()) {
        if (lines.empty() || lines.back()[0]->line != one->line) lines.emplace_back();
        lines.back().push_back(one);
        continue;
      }
      at(one->at, [&] {
        if (op.tables.empty() || op.tables.back().rows.size() == most_rows_per_table) add_table(op);
        op.tables.back().rows.push_back(row_in_cpp(*one));
      });
    }
    for (const auto& rows : lines) at(rows[0]->at, [&] { add_line(rows, op); });
    if (declares()) pass_outputs(op);
  }

  void check_options() {
    for (const auto& [name, type] : options_->types) {
      if (declared_.contains(name) || identifier_for(name) != name)
        detail::fail({"--type: ", quote(name), " is no type of the table; --op maps an op"});
      if (name != type) plan_.aliases.emplace(name, type);
    }
    std::vector<std::string_view> ops;
    ops.reserve(plan_.ops.size());
    for (const cpp_op& op : plan_.ops) ops.push_back(op.entry->own_name());
    for (const auto& [name, type] : options_->ops) {
      if (declares() && std::find(ops.begin(), ops.end(), name) == ops.end())
        detail::fail({"--op: the table has no op ", quote(name), suggestion(name, ops)});
    }
  }

  const gen_options* options_;
  cpp_plan plan_;
  fault_list faults_;
  std::set<std::string, std::less<>> checked_types_;
  std::set<std::string, std::less<>> type_words_;
  std::set<const op_entry*> noted_ops_;
  std::set<std::string> declared_;
  std::map<std::string, std::size_t> callable_uses_;
};

}  // namespace

cpp_plan plan_cpp(const row_list& rows, const gen_options& options) {
  return planner(options).run(rows, false);
}

cpp_plan plan_op_names(const row_list& rows) {
  const gen_options defaults;
  return planner(defaults).run(rows, true);
}

}  // namespace kerntab::cli
