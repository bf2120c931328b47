#pragma once

/// The messages of lookups that fail.

#include <cstddef>
#include <kerntab/dynamic/detail/boxed_row.hpp>
#include <kerntab/dynamic/dispatch_result.hpp>
#include <kerntab/support/detail/algorithms.hpp>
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

  [[nodiscard]] std::string text() const {
    return join({describe_call(op, placement, inputs), output.empty() ? "" : " -> ", output});
  }
};

template <type_or_value Operand>
call_names names_of_call(std::string_view op, type_id placement, std::span<const Operand> inputs,
                         const type_id* output = nullptr) {
  call_names names{std::string(op), placement.name(), {}, output != nullptr ? output->name() : ""};
  for (const Operand& input : inputs) names.inputs.push_back(type_in(input).name());
  return names;
}

/// Levenshtein's distance, on the first 64 characters of each.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  constexpr std::size_t longest = 64;
  a = a.substr(0, longest);
  b = b.substr(0, longest);
  std::size_t costs[longest + 1];
  for (std::size_t j = 0; j <= b.size(); ++j) costs[j] = j;
  for (const char letter : a) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t best =
          std::min({costs[j] + 1, costs[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(costs[j], best);
    }
  }
  return costs[b.size()];
}

/// The op counts most; then the number of parts that differ, and last how much they differ.
inline std::size_t distance(const call_names& call, const row_info& row) {
  const auto gap = [](std::string_view a, std::string_view b) {
    return a == b ? 0 : 100 + edit_distance(a, b);
  };
  std::size_t total = 100000 * edit_distance(call.op, row.op) + gap(call.placement, row.placement);
  for (std::size_t i = 0; i != std::max(call.inputs.size(), row.inputs.size()); ++i) {
    total += gap(i < call.inputs.size() ? call.inputs[i] : "",
                 i < row.inputs.size() ? row.inputs[i] : "");
  }
  return total + (call.output.empty() ? 0 : edit_distance(call.output, row.output));
}

inline constexpr const char* not_available = " is not available on this machine";

struct candidate {
  candidate(const row_info* named, std::string after) : row(named), note(std::move(after)) {}
  candidate(const boxed_row* boxed, const std::string& after = {})
      : candidate(&boxed->info(), boxed->is_available ? after : after + not_available) {}

  const row_info* row;
  std::string note;  ///< Follows the row in the message.
};

/// Up to three lines, each starting with a line break.
template <std::same_as<candidate> Candidate>
std::string nearest_rows(const call_names& call, const std::vector<Candidate>& candidates) {
  std::vector<std::pair<std::size_t, const Candidate*>> ranked;
  for (const candidate& one : candidates) {
    if (edit_distance(call.op, one.row->op) <= 2)
      ranked.emplace_back(distance(call, *one.row), &one);
  }
  std::sort(ranked.begin(), ranked.end());
  std::string text = ranked.empty() ? "" : "; the nearest rows are:";
  for (std::size_t i = 0; i != std::min<std::size_t>(ranked.size(), 3); ++i) {
    const auto& [row, note] = *ranked[i].second;
    text += join({"\n  ", to_string(*row), note});
  }
  return text;
}

template <std::same_as<candidate> Candidate>
[[gnu::cold]] dispatch_result no_row(const call_names& call,
                                     const std::vector<Candidate>& candidates, bool ambiguous,
                                     std::string_view scope = "") {
  const bool untyped =
      std::any_of(call.inputs.begin(), call.inputs.end(), [](std::string_view name) {
        return name == type_name<void> || name == type_name<std::nullopt_t>;
      });
  const char* const remedy =
      untyped ? "name an output, or pass an empty std::optional of the type meant, for "
              : "name an output for ";
  return {{},
          ambiguous ? dispatch_fault::ambiguous : dispatch_fault::not_found,
          join({ambiguous ? remedy : "no kernel for ", call.text(), scope,
                nearest_rows(call, candidates)})};
}

}  // namespace kerntab::detail
