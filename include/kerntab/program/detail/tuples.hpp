#pragma once

#include <cstdint>
#include <kerntab/dynamic/detail/unboxing.hpp>
#include <kerntab/program/program.hpp>
#include <map>
#include <span>

namespace kerntab::detail {

/// The tuples that some rows give, by type.
class tuple_index {
 public:
  void learn(type_id output, std::span<const part_record> parts);
  [[nodiscard]] const part_record& part(type_id whole, std::size_t index) const;

  /// The part that a TuplePart with these types takes.
  const part_record& checked_part(const TuplePart& op, std::span<const type_id> inputs,
                                  type_id output) const;

 private:
  std::map<std::uint64_t, std::span<const part_record>> parts_;
};

}  // namespace kerntab::detail
