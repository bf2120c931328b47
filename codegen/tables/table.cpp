#include "tables/table.hpp"

#include <algorithm>
#include <map>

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
  return input.ends_with("...") ? input.substr(0, input.size() - 3) : input;
}

std::string_view short_placement(std::string_view placement) {
  return detail::without_suffix(placement, "Placement");
}

std::string attribute_text(const std::optional<attribute_list>& attributes) {
  std::string text;
  for (const attribute& one : attributes.value_or(attribute_list()))
    text += join({text.empty() ? "" : ", ", one.name, ": ", one.type});
  return text;
}

bool same_attributes(const attribute_list& a, const attribute_list& b) {
  // A compiled registry cannot tell usize from u64.
  const auto plain = [](const attribute_list& attributes) {
    std::string text = attribute_text(attributes);
    for (const char* const size : {"usize", "isize"}) {
      for (std::size_t at = 0; (at = text.find(size, at)) != std::string::npos;)
        text.replace(at + 1, 4, "64");
    }
    return text;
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
             !same_attributes(*given.attributes, *known->attributes)) {
    conflict("attributes", attribute_text(given.attributes), attribute_text(known->attributes));
  }
  if (known->callable.empty()) {
    known->callable = given.callable;
  } else if (!given.callable.empty() && given.callable != known->callable) {
    conflict("callable", given.callable, known->callable);
  }
  return known;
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
  for (const auto& [repeat, first] : first_of) {
    faults.add(rows_[repeat].at, join({"duplicate row ", rows_[repeat].text(), "; the first is at ",
                                       rows_[first].at.text()}));
  }
}

row_list table_builder::finish() {
  find_duplicates();
  faults.raise();
  for (const auto& [key, op] : ops_) {
    if (lists_attributes_ && !op->attributes) op->attributes.emplace();
  }
  return std::move(rows_);
}

}  // namespace kerntab::cli
