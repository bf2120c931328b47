#include "tables/cpp_families.hpp"

#include <set>

#include "tables/family.hpp"

namespace kerntab::cli {

cpp_domain domain_of(const std::vector<const row_entry*>& rows) {
  const std::vector<variable>& declared = rows[0]->line->variables;
  if (rows[0]->is_sample) return {declared, {}};
  std::vector<std::set<std::size_t>> used(declared.size());
  std::set<std::vector<std::string_view>> kept;
  for (const row_entry* one : rows) {
    std::vector<std::string_view> values;
    for (std::size_t i = 0; i != declared.size(); ++i) {
      used[i].insert(one->choice[i]);
      values.emplace_back(declared[i].values[one->choice[i]]);
    }
    kept.insert(std::move(values));
  }
  cpp_domain domain;
  for (std::size_t i = 0; i != declared.size(); ++i) {
    variable& narrowed = domain.variables.emplace_back(variable{declared[i].name});
    for (const std::size_t value : used[i]) narrowed.values.push_back(declared[i].values[value]);
  }
  std::vector<std::size_t> choice(declared.size());
  do {
    std::vector<std::string_view> values;
    for (std::size_t i = 0; i != choice.size(); ++i)
      values.emplace_back(domain.variables[i].values[choice[i]]);
    if (!kept.contains(values)) domain.excluded.push_back(joined(values, ", "));
  } while (advance(choice, domain.variables));
  return domain;
}

}  // namespace kerntab::cli
