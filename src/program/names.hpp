#pragma once

#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_set>

namespace kerntab::detail {

/// "stem_7". Every lowered op gets one, which is too many for `join`.
inline std::string numbered_name(std::string_view stem, std::size_t number) {
  char ending[21] = {'_'};
  return std::string(stem).append(ending, std::to_chars(ending + 1, std::end(ending), number).ptr);
}

/// Gives out names that a program does not have yet.
class name_source {
 public:
  void avoid(const std::string& name) { taken_.insert(name); }

  std::string after(std::string_view stem) {
    std::string name;
    do {
      name = numbered_name(stem, count_++);
    } while (taken_.contains(name));
    return name;
  }

 private:
  std::unordered_set<std::string> taken_;
  std::size_t count_ = 0;
};

}  // namespace kerntab::detail
