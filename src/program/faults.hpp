#pragma once

/// Errors that name their place in a program, and what they ask of an op.

#include <initializer_list>
#include <string>

#include "program/packed_ops.hpp"

namespace kerntab::detail {

inline std::string located(std::string_view file, text_position at, std::string_view cause) {
  return join({file, ":", at.line, ":", at.column, ": ", cause});
}

/// An op of a program, packed or not.
template <class T>
concept any_op = std::same_as<T, operation> || std::same_as<T, op_view>;

/// An op that was traced has no place in a text, so its name stands for one.
inline std::string fault_at(std::string_view file, std::string_view name, text_position at,
                            std::string_view cause) {
  return at.line == 0 ? join({file, ": op ", quote(name), ": ", cause}) : located(file, at, cause);
}

inline std::string fault_at(const program& source, const operation& step, std::string_view cause) {
  return fault_at(source.file, step.name, step.position, cause);
}

inline std::string fault_at(const packed_program& ops, const op_view& step,
                            std::string_view cause) {
  return fault_at(ops.file(), ops.name_of(step.at), ops.position_of(step.at), cause);
}

[[noreturn, gnu::cold]] void fail_at(const auto& source, const any_op auto& step,
                                     std::initializer_list<piece> cause) {
  throw program_error(fault_at(source, step, join(cause)));
}

/// Runs `action`, and gives any error in it the place of `step`.
auto at_op(const auto& source, const any_op auto& step, std::invocable auto action) {
  try {
    return action();
  } catch (const error& failure) {
    fail_at(source, step, {failure.what()});
  }
}

inline constexpr const char* no_text_form = "only an op that was read or traced can be written";

inline void require_text_form(const program& source, const operation& step) {
  if (step.op_text == nullptr || step.placement_text == nullptr)
    fail_at(source, step, {no_text_form});
}

template <class... Ops>
bool is_one_of(const any_op auto& step) {
  return (... || (step.op.type() == type_of<Ops>));
}

/// The role of an op's host. It is empty for any other placement.
inline std::string_view host_name_of(const op_view& step) {
  const auto* const host = step.placement.get_if<HostPlacement>();
  return host != nullptr ? host->owner().name() : "";
}

bool has_row(const any_op auto& step) {
  return !is_one_of<Send, Receive, TuplePart, NoOperand>(step);
}

}  // namespace kerntab::detail
