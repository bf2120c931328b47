#include "tables/select.hpp"

#include <algorithm>
#include <kerntab/files/detail/line_syntax.hpp>
#include <set>

#include "tables/lookup.hpp"
#include "tables/op_list.hpp"
#include "tables/syntax.hpp"

namespace kerntab::cli {
namespace {

using detail::cursor;

std::string type_in_table(const detail::type_syntax& written, const row_finder& finder) {
  // Only the logical Tensor has arguments such as Fixed64(14, 23), which are no type.
  const std::string_view usual = written.usual_meaning();
  const bool has_usual = usual != written.whole && finder.has_type(usual);
  if (has_usual && written.arguments.find('(') != std::string_view::npos) return std::string(usual);
  std::string type = read_whole(written.whole, read_type);
  return has_usual && !finder.has_type(type) ? std::string(usual) : type;
}

/// Only what chooses a row. The attributes may be of types that only the user's program knows.
named_call read_call(cursor& in, detail::line_syntax& line, const row_finder& finder) {
  named_call call;
  detail::line_syntax::read_name(in);
  line.read(in, [&](cursor& text) {
    const detail::signature_syntax signature = detail::read_signature_syntax(text);
    for (const detail::type_syntax& input : signature.inputs)
      call.inputs.push_back(type_in_table(input, finder) + (signature.variadic ? "..." : ""));
    call.output = type_in_table(signature.output, finder);
  });
  call.op = line.op;
  call.placement = line.placement;
  return call;
}

void add_rows_of(std::string_view text, const row_finder& finder,
                 std::set<const row_entry*>& needed) {
  cursor in(text);
  if (in.at_end()) return;
  detail::line_syntax line;
  named_call call = read_call(in, line, finder);
  const bool takes_apart = call.op == "TuplePart" || call.op == "NoOperand";
  if (call.op == "Send" || (takes_apart && finder.rows_of(call.op).empty())) return;
  // A value that arrives goes through Identity, if its type has that row.
  const bool arrives = call.op == "Receive";
  if (arrives) call = {"Identity", call.placement, {call.output}, call.output};
  const auto found = finder.find(call);
  if (found.empty() && !arrives) fail_at(line.op, {finder.miss(call)});
  needed.insert(found.begin(), found.end());
}

}  // namespace

row_list rows_needed_by(const std::vector<source>& programs, const row_list& rows) {
  const row_finder finder(rows);
  std::set<const row_entry*> needed;
  fault_list faults;
  for (const source& file : programs) {
    if (is_op_list(file)) {
      add_listed_rows(file, finder, faults, needed);
      continue;
    }
    for (std::string_view text = file.text(); !text.empty();)
      faults.attempt(file, [&] { add_rows_of(take_line(text), finder, needed); });
  }
  faults.raise();
  if (needed.empty())
    fail_at(programs.at(0).place_of(programs[0].text()),
            {programs[0].name().ends_with(".moose") ? "the program" : "the file", " has no ops"});
  row_list selected;
  for (const row_entry& one : rows) {
    if (needed.contains(&one)) selected.push_back(one);
  }
  return selected;
}

}  // namespace kerntab::cli
