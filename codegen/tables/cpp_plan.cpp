#include "tables/cpp_plan.hpp"

#include <algorithm>
#include <set>

#include "tables/cpp_text.hpp"
#include "tables/lexer.hpp"

namespace kerntab::cli {
namespace {

// What KERNTAB_KERNELS and KERNTAB_OP can take.
constexpr std::size_t most_rows_per_table = 256;
constexpr std::size_t most_attributes = 256;
constexpr std::ptrdiff_t most_commas = 3;

const std::map<std::string_view, std::string_view>& rust_types() {
  static const std::map<std::string_view, std::string_view> types = {{"u8", "std::uint8_t"},
                                                                     {"u16", "std::uint16_t"},
                                                                     {"u32", "std::uint32_t"},
                                                                     {"u64", "std::uint64_t"},
                                                                     {"i8", "std::int8_t"},
                                                                     {"i16", "std::int16_t"},
                                                                     {"i32", "std::int32_t"},
                                                                     {"i64", "std::int64_t"},
                                                                     {"usize", "std::size_t"},
                                                                     {"isize", "std::ptrdiff_t"},
                                                                     {"u128", "kerntab::uint128"},
                                                                     {"i128", "kerntab::int128"},
                                                                     {"f32", "float"},
                                                                     {"f64", "double"},
                                                                     {"String", "std::string"},
                                                                     {"Vec", "std::vector"},
                                                                     {"Option", "std::optional"}};
  return types;
}

std::string unreserved(const std::string& name) {
  return checked_name(is_keyword(name) ? name + '_' : name);
}

/// "Host_HostBitTensor_to_HostShape". It depends on no other row, so it stays as the table grows.
std::string default_kernel_name(const row_entry& one) {
  std::string text(short_placement(one.placement));
  for (const std::string& input : one.inputs)
    text += join({"_", item_type(input), input.ends_with("...") ? "_vec" : ""});
  if (one.inputs.empty() || one.inputs[0] != one.output) text += "_to_" + one.output;
  std::string name;
  for (const char c : text) {
    if (c != '_' && detail::is_word_char(c)) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  return name;
}

class planner {
 public:
  explicit planner(const gen_options& options) : options_(&options) {}

  cpp_plan run(const row_list& rows, bool ops_only) && {
    const auto groups = grouped_by_op(rows);
    for (const row_entry& one : rows) at(one.at, [&] { note_types(one); });
    for (const auto& group : groups) at(group[0]->op->at, [&] { add_op(*group[0]->op); });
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

  void note_type(std::string_view type, std::ptrdiff_t commas_allowed) {
    if (declares() && std::count(type.begin(), type.end(), ',') > commas_allowed) {
      detail::fail({quote(type),
                    " has more commas than a macro can take there; give it a plain "
                    "name in the table, and map that with --type"});
    }
    if (checked_types_.contains(type)) return;
    checked_types_.emplace(type);
    const std::string checked = checked_type(type);
    for (lexer in(checked); !in.at_end();) type_words_.emplace(in.take());
  }

  void note_types(const row_entry& one) {
    note_type(one.placement, 0);
    note_type(one.output, most_commas);
    for (const std::string& input : one.inputs) note_type(item_type(input), PTRDIFF_MAX);
    if (!declares() || options_->ops.contains(one.op->name) ||
        !noted_ops_.insert(one.op.get()).second)
      return;
    for (const attribute& named : one.op->attributes.value_or(attribute_list()))
      note_type(from_rust(named.type), most_commas);
  }

  /// With Rust's standard types in C++, and without the start of a path in the crate.
  [[nodiscard]] std::string from_rust(std::string_view type) const {
    std::string text;
    for (lexer in(type); !in.at_end();) {
      const bool is_word = in.at_name() || in.at_number();
      const std::string_view word = in.take();
      if ((word == "crate" || word == "super") && in.accept("::")) continue;
      const auto found = rust_types().find(word);
      const bool standard = found != rust_types().end() && !text.ends_with("::") &&
                            !options_->types.contains(std::string(word));
      if (text.ends_with(',') || (is_word && !text.empty() && detail::is_word_char(text.back())))
        text += ' ';
      text += standard ? found->second : word;
    }
    return text;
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

  void add_op(const op_entry& entry) {
    cpp_op& op = plan_.ops.emplace_back(&entry);
    const std::string& own_type = entry.type.empty() ? entry.name : entry.type;
    if (const auto mapped = options_->ops.find(own_type); mapped != options_->ops.end()) {
      op.type = mapped->second;
    } else if (!declares()) {
      op.type = checked_type(own_type);
    } else {
      // moose has both an op and a type called Shape.
      const bool clashes =
          is_taken(own_type) || own_type == snake_case(own_type) || own_type == entry.callable;
      op.type = declare(clashes ? own_type + "Op" : own_type);
      op.callable = entry.callable.empty()
                        ? snake_case(entry.type.empty() ? entry.name : entry.type)
                        : entry.callable;
      checked_name(entry.name);
      ++callable_uses_[op.callable];
      for (const attribute& named : entry.attributes.value_or(attribute_list()))
        op.attributes.push_back({unreserved(named.name), from_rust(named.type)});
      if (op.attributes.size() > most_attributes)
        detail::fail({"an op has at most ", most_attributes, " attributes"});
    }
  }

  /// Rust's traits keep methods of one name apart, which a namespace cannot.
  void name_callable(cpp_op& op) {
    if (op.callable.empty()) return;
    op.callable = declare(
        unreserved(callable_uses_[op.callable] == 1 ? op.callable : snake_case(op.entry->name)));
  }

  [[nodiscard]] cpp_kernel kernel_of(const row_entry& one, const std::string& scope) const {
    if (one.kernel.empty()) return {scope, checked_name(default_kernel_name(one))};
    std::string path;
    try {
      path = checked_type(one.kernel);
    } catch (const error& failure) {
      detail::fail({"the kernel ", quote(one.kernel), " is not a name: ", failure.what()});
    }
    if (declared_.contains(path) || is_keyword(path)) {
      detail::fail({"the kernel ", quote(path),
                    " has the name of an op, a callable or a keyword; write Self::", path,
                    " or ::", path});
    }
    if (path.starts_with("crate::") || path.starts_with("super::")) return {"", from_rust(path)};
    if (!path.starts_with("Self::")) return {"", path};
    path = from_rust(path.substr(6));
    const std::size_t cut = std::min(path.find('<'), path.size());
    return {scope, path.substr(0, cut), path.substr(cut)};
  }

  void add_rows(const std::vector<const row_entry*>& group, cpp_op& op) {
    const std::string stem = op.entry->type.empty() ? op.entry->name : op.entry->type;
    for (const row_entry* one : group) {
      at(one->at, [&] {
        if (op.tables.empty() || op.tables.back().rows.size() == most_rows_per_table) {
          const std::string name =
              op.tables.empty() ? stem + "Rows" : join({stem, "Rows", op.tables.size() + 1});
          op.tables.push_back({name});
          if (declares()) declare(name);
        }
        cpp_row made{one};
        for (const std::string& input : one->inputs)
          made.inputs.push_back(
              input.ends_with("...") ? join({"kerntab::vec<", item_type(input), ">"}) : input);
        if (declares()) made.kernel = kernel_of(*one, snake_case(stem) + "_kernels");
        op.tables.back().rows.push_back(std::move(made));
      });
    }
    if (declares()) pass_outputs(op);
  }

  /// Rust infers a kernel's output from its row. Where one kernel serves rows that differ in
  /// nothing else, C++ must be told, by a first template argument.
  static void pass_outputs(cpp_op& op) {
    std::unordered_map<std::string, std::vector<cpp_row*>> alike;
    for (cpp_table& part : op.tables) {
      for (cpp_row& one : part.rows) {
        if (one.entry->kernel.starts_with("Self::"))
          alike[one.kernel.text() + ' ' + one.entry->call()].push_back(&one);
      }
    }
    for (const auto& [key, sharers] : alike) {
      if (sharers.size() == 1) continue;
      for (cpp_row* one : sharers) {
        std::string& arguments = one->kernel.arguments;
        arguments =
            join({"<", one->entry->output, arguments.empty() ? ">" : ", " + arguments.substr(1)});
      }
    }
  }

  void check_options() {
    for (const auto& [name, type] : options_->types) {
      if (declared_.contains(name))
        detail::fail({"--type: ", quote(name), " is no type of the table; --op maps an op"});
      if (name != type) plan_.aliases.emplace(name, type);
    }
    std::vector<std::string_view> ops;
    ops.reserve(plan_.ops.size());
    for (const cpp_op& op : plan_.ops)
      ops.push_back(op.entry->type.empty() ? op.entry->name : op.entry->type);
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
