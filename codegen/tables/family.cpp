#include "tables/family.hpp"

#include <algorithm>
#include <charconv>
#include <kerntab/table/detail/line_text.hpp>
#include <set>

#include "tables/syntax.hpp"

namespace kerntab::cli {
namespace {

constexpr std::size_t most_variables = 16;
constexpr std::size_t many_rows = 1000;

/// Calls `visit(piece, is_name)` on each piece of `text`. A name after `::` does not count as one.
template <class Visit>
void for_each_piece(std::string_view text, Visit visit) {
  for (bool qualified = false; !text.empty();) {
    const std::string_view piece = detail::take_token(text);
    visit(piece, !qualified && detail::is_word_char(piece[0]));
    qualified = piece == ":";
  }
}

/// A number or a truth value stands for its type in `kerntab::values`.
std::string read_value(lexer& in) {
  const bool is_bool = in.peek() == "true" || in.peek() == "false";
  if (is_bool || in.at_number()) {
    const std::string digits(in.peek());
    int number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (!is_bool && std::to_string(number) != digits)
      in.expected("a type, or an int in plain digits");
    return join({"std::integral_constant<", is_bool ? "bool" : "int", ", ", in.take(), ">"});
  }
  const lexer start = in;
  std::string type = read_type(in);
  if (type.starts_with("kerntab::values<") || type.starts_with("kerntab::types<"))
    start.expected("the items of that list, as in N: 64|128");
  return type;
}

variable read_variable(lexer& in) {
  variable read{std::string(in.name("the name of a variable"))};
  if (!in.accept(":")) in.expected("':' and its types, as in T: Float|Double");
  std::set<std::string> seen;
  do {
    std::string type = read_value(in);
    if (seen.insert(type).second) read.values.push_back(std::move(type));
  } while (in.accept("|"));
  return read;
}

std::size_t combinations(const std::vector<variable>& variables) {
  std::size_t count = 1;
  for (const variable& one : variables)
    count = std::min(count * one.values.size(), max_family_rows + 1);
  return count;
}

/// Moves each variable that has more values to its next. False when none has.
bool advance_all(std::vector<std::size_t>& choice, const std::vector<variable>& variables) {
  bool moved = false;
  for (std::size_t i = 0; i != choice.size(); ++i) {
    if (choice[i] + 1 == variables[i].values.size()) continue;
    ++choice[i];
    moved = true;
  }
  return moved;
}

/// What may stand as a line's placement, and as each of its inputs.
using operand_sets = std::vector<std::set<std::string>>;

operand_sets operands_of(const row_entry& line) {
  std::vector<std::string> written = {line.placement};
  written.insert(written.end(), line.inputs.begin(), line.inputs.end());
  operand_sets operands;
  for (const std::string& text : written) {
    std::vector<variable> used = line.line ? line.line->variables : std::vector<variable>();
    std::erase_if(used, [&](const variable& one) { return !mentions(text, one.name); });
    std::set<std::string>& types = operands.emplace_back();
    std::vector<std::size_t> choice(used.size());
    do {
      types.insert(substituted(text, used, choice));
    } while (advance(choice, used));
  }
  return operands;
}

/// Whether no row of a line has the call of another row, so that none can clash. `own` is the
/// line's entry among the operands `of_op`.
bool has_calls_of_its_own(const row_entry& line, const operand_sets& own,
                          const std::vector<operand_sets>& of_op) {
  const std::string call = join({line.placement, " ", joined(line.inputs, " ")});
  if (!std::ranges::all_of(line.line->variables,
                           [&](const variable& one) { return mentions(call, one.name); }))
    return false;
  const auto meet = [](const std::set<std::string>& ours, const std::set<std::string>& theirs) {
    return std::ranges::any_of(theirs,
                               [&](const std::string& type) { return ours.contains(type); });
  };
  return std::ranges::none_of(of_op, [&](const operand_sets& other) {
    return &other != &own && std::ranges::equal(own, other, meet);
  });
}

using line_set = std::set<const row_entry*>;

line_set lines_to_sample(const row_list& lines) {
  const auto is_large = [](const row_entry* one) {
    return one->line && combinations(one->line->variables) > many_rows;
  };
  line_set found;
  for (const auto& of_op : grouped_by_op(lines)) {
    if (std::ranges::none_of(of_op, is_large)) continue;
    std::vector<operand_sets> operands;
    operands.reserve(of_op.size());
    for (const row_entry* one : of_op) operands.push_back(operands_of(*one));
    for (std::size_t i = 0; i != of_op.size(); ++i) {
      const row_entry* one = of_op[i];
      if (is_large(one) && has_calls_of_its_own(*one, operands[i], operands)) found.insert(one);
    }
  }
  return found;
}

}  // namespace

std::vector<variable> read_variables(lexer& in) {
  std::vector<variable> variables;
  const std::string_view start = in.peek();
  while (!in.at_end()) {
    const std::string_view name = in.peek();
    if (variables.size() == most_variables)
      fail_at(name, {"a line has at most ", most_variables, " variables"});
    if (std::any_of(variables.begin(), variables.end(),
                    [&](const variable& one) { return one.name == name; }))
      fail_at(name, {"two variables are called ", quote(name)});
    variables.push_back(read_variable(in));
    if (!in.at_end() && !in.accept(";")) in.expected("'|' between types, or ';' between variables");
  }
  for (const variable& one : variables) {
    for (const variable& other : variables) {
      if (std::any_of(one.values.begin(), one.values.end(),
                      [&](const std::string& value) { return mentions(value, other.name); }))
        fail_at(start, {"the types of ", one.name, " cannot use the variable ", other.name});
    }
  }
  return variables;
}

std::string substituted(std::string_view text, const std::vector<variable>& variables,
                        const std::vector<std::size_t>& choice) {
  std::string result;
  for_each_piece(text, [&](std::string_view piece, bool is_name) {
    for (std::size_t i = 0; is_name && i != variables.size(); ++i) {
      if (variables[i].name == piece) return void(result += variables[i].values[choice[i]]);
    }
    result += piece;
  });
  return result;
}

bool mentions(std::string_view text, std::string_view word) {
  bool found = false;
  for_each_piece(text,
                 [&](std::string_view piece, bool is_name) { found |= is_name && piece == word; });
  return found;
}

bool advance(std::vector<std::size_t>& choice, const std::vector<variable>& variables) {
  for (std::size_t i = choice.size(); i-- != 0;) {
    if (++choice[i] != variables[i].values.size()) return true;
    choice[i] = 0;
  }
  return false;
}

void add_family(row_entry pattern, std::vector<variable> variables, table_builder& out) {
  const std::string text = join({pattern.placement, pattern.signature(), " ", pattern.kernel});
  std::erase_if(variables, [&](const variable& one) {
    const bool unused = !mentions(text, one.name);
    if (unused) out.warn(pattern.at, {"this line does not use its variable ", one.name});
    return unused;
  });
  if (variables.empty()) return out.add(std::move(pattern));

  out.make_room(combinations(variables), pattern.at);
  pattern.line = std::make_shared<const family_line>(family_line{pattern, std::move(variables)});
  out.add(std::move(pattern));
}

row_list expanded(row_list lines, expansion how) {
  const line_set sampled = how == expansion::sampled ? lines_to_sample(lines) : line_set();
  row_list rows;
  for (; !lines.empty(); lines.pop_front()) {
    row_entry& line = lines.front();
    if (!line.line) {
      rows.push_back(std::move(line));
      continue;
    }
    line.is_sample = sampled.contains(&line);
    const std::vector<variable>& variables = line.line->variables;
    std::vector<std::size_t> choice(variables.size());
    do {
      row_entry& one = rows.emplace_back(line);
      for (std::string* part : {&one.placement, &one.output, &one.kernel})
        *part = substituted(*part, variables, choice);
      for (std::string& input : one.inputs) input = substituted(input, variables, choice);
      one.choice = choice;
    } while (line.is_sample ? advance_all(choice, variables) : advance(choice, variables));
  }
  return rows;
}

}  // namespace kerntab::cli
