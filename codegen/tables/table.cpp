#include "tables/table.hpp"

#include <algorithm>
#include <map>

#include "tables/family.hpp"

namespace kerntab::cli {

std::string row_entry::call() const {
  return join({op->name, " on ", placement, ": (", joined(inputs, ", "), ")"});
}

std::string row_entry::signature() const {
  return join({"(", joined(inputs, ", "), ") -> ", output});
}

std::string row_entry::declared_at() const {
  return origin.empty() ? join({*at.file, ":", at.line}) : origin;
}

std::string_view item_type(std::string_view input) {
  if (input.ends_with("...")) return input.substr(0, input.size() - 3);
  return form_word(input).empty() ? input : input.substr(4, input.size() - 5);
}

std::string_view value_type(std::string_view output) {
  if (!output.ends_with('&')) return output;
  output.remove_suffix(1);
  return output.starts_with("const ") && !output.ends_with('*') ? output.substr(6) : output;
}

std::string_view form_word(std::string_view input) {
  const bool marked =
      (input.starts_with("mut<") || input.starts_with("opt<")) && input.ends_with('>');
  return input.substr(0, marked ? 3 : 0);
}

std::string_view short_placement(std::string_view placement) {
  return detail::without_suffix(placement, "Placement");
}

std::string attribute_text(const std::optional<attribute_list>& attributes) {
  std::string text;
  for (const attribute& one : attributes.value_or(attribute_list()))
    text += join({text.empty() ? "" : ", ", one.name, ": ", one.type,
                  one.initial.empty() ? "" : " = ", one.initial});
  return text;
}

bool same_attributes(const attribute_list& a, const attribute_list& b) {
  // A compiled registry cannot tell usize from u64.
  const auto plain = [](attribute_list attributes) {
    for (attribute& one : attributes) one.initial.clear();
    return replaced(replaced(attribute_text(attributes), "usize", "u64"), "isize", "i64");
  };
  return plain(a) == plain(b);
}

std::shared_ptr<const op_entry> table_builder::merge(const op_entry& given) {
  std::shared_ptr<op_entry>& known = ops_[join({given.name, " ", given.type})];
  if (known == nullptr) return known = std::make_shared<op_entry>(given);
  const auto conflict = [&](const char* part, std::string_view here, std::string_view there) {
    faults.add(given.at, join({given.name, " has the ", part, " ", quote(here), " here, but ",
                               quote(there), " at ", known->at.text()}));
  };
  if (given.attributes && !known->attributes) {
    known->attributes = given.attributes;
    known->at = given.at;
  } else if (given.attributes && known->attributes &&
             !(same_attributes(*given.attributes, *known->attributes) &&
               std::equal(given.attributes->begin(), given.attributes->end(),
                          known->attributes->begin(), [](const attribute& a, const attribute& b) {
                            return a.initial == b.initial;
                          }))) {
    conflict("attributes", attribute_text(given.attributes), attribute_text(known->attributes));
  }
  if (known->callable.empty()) {
    known->callable = given.callable;
  } else if (!given.callable.empty() && given.callable != known->callable) {
    conflict("callable", given.callable, known->callable);
  }
  return known;
}

void table_builder::make_room(std::size_t rows, const place& at) {
  family_rows_ += rows;
  if (family_rows_ > max_family_rows)
    fail_at(at,
            {"the lines up to here stand for more than the limit of ", max_family_rows, " rows"});
}

/// Sorting hashes touches far less memory than a table of every row's text.
void table_builder::find_duplicates() {
  std::vector<std::pair<std::size_t, std::size_t>> hashed;
  hashed.reserve(rows_.size());
  for (const row_entry& one : rows_)
    hashed.emplace_back(std::hash<std::string>{}(one.text()), hashed.size());
  std::sort(hashed.begin(), hashed.end());
  std::map<std::size_t, std::size_t> first_of;
  for (auto run = hashed.begin(), next = run; next != hashed.end(); ++next) {
    if (next->first != run->first) run = next;
    const auto same = std::find_if(run, next, [&](const auto& earlier) {
      return rows_[earlier.second].text() == rows_[next->second].text();
    });
    if (same != next) first_of[next->second] = same->second;
  }
  for (const auto& [position, earlier] : first_of) {
    row_entry& repeat = rows_[position];
    const row_entry& first = rows_[earlier];
    const bool may_overlap = repeat.may_overlap || first.may_overlap;
    if (!may_overlap || repeat.kind != first.kind || repeat.kernel != first.kernel) {
      faults.add(repeat.at,
                 join({"duplicate row ", repeat.text(), "; the first is at ", first.at.text(),
                       may_overlap ? ", and has another kind or kernel" : ""}));
    }
    repeat.op = nullptr;
  }
  std::erase_if(rows_, [](const row_entry& one) { return one.op == nullptr; });
}

row_list table_builder::finish(expansion how) {
  rows_ = expanded(std::move(rows_), how);
  find_duplicates();
  faults.raise();
  for (const auto& [key, op] : ops_) {
    if (lists_attributes_ && !op->attributes) op->attributes.emplace();
  }
  return std::move(rows_);
}

}  // namespace kerntab::cli
