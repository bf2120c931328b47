#pragma once

/// The messages of lookups among boxed rows that fail.

#include <kerntab/dispatch/detail/nearest_rows.hpp>
#include <kerntab/dynamic/detail/boxed_row.hpp>
#include <kerntab/dynamic/dispatch_result.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kerntab::detail {

/// A call, by the names of its parts.
struct call_names {
  std::string op;
  std::string_view placement;
  std::vector<std::string_view> inputs;
  std::string_view output{};  ///< Empty when any will do.

  [[nodiscard]] row_info view() const { return {op, placement, inputs, output}; }
};

template <type_or_value Operand>
call_names names_of_call(std::string_view op, type_id placement, std::span<const Operand> inputs,
                         const type_id* output = nullptr) {
  call_names names{std::string(op), placement.name(), {}, output != nullptr ? output->name() : ""};
  for (const Operand& input : inputs) names.inputs.push_back(type_in(input).name());
  return names;
}

inline constexpr const char* not_available = " is not available on this machine";

inline void offer_row(nearest_rows& nearest, const boxed_row& row, std::string_view note = {}) {
  nearest.offer(row.info(), join({note, row.is_available ? "" : not_available}));
}

[[gnu::cold]] inline dispatch_result no_row(const nearest_rows& nearest, bool ambiguous,
                                            std::string_view scope = "") {
  if (!ambiguous) return {{}, dispatch_fault::not_found, nearest.message("no kernel for ", scope)};
  const char* remedy = nearest.call.output.empty()
                           ? "several rows are equally good, so name an output for "
                           : "several rows are equally good for ";
  for (const std::string_view name : nearest.call.inputs) {
    if (name == type_name<void> || name == type_name<std::nullopt_t>)
      remedy = "name an output, or pass an empty std::optional of the type meant, for ";
  }
  return {{}, dispatch_fault::ambiguous, nearest.message(remedy, scope)};
}

}  // namespace kerntab::detail
