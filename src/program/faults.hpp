#pragma once

/// Errors that name their place in a program, and what they ask of an op.

#include <initializer_list>
#include <kerntab/program/program.hpp>
#include <string>

namespace kerntab::detail {

inline std::string located(std::string_view file, text_position at, std::string_view cause) {
  return join({file, ":", at.line, ":", at.column, ": ", cause});
}

inline std::string fault_at(const program& source, const operation& step, std::string_view cause) {
  if (step.position.line == 0) return join({source.file, ": op ", quote(step.name), ": ", cause});
  return located(source.file, step.position, cause);
}

[[noreturn, gnu::cold]] inline void fail_at(const program& source, const operation& step,
                                            std::initializer_list<piece> cause) {
  throw program_error(fault_at(source, step, join(cause)));
}

/// Runs `action`, and gives any error in it the place of `step`.
template <class Action>
auto at_op(const program& source, const operation& step, Action action) {
  try {
    return action();
  } catch (const error& failure) {
    fail_at(source, step, {failure.what()});
  }
}

inline void require_text_form(const program& source, const operation& step) {
  if (step.op_text == nullptr || step.placement_text == nullptr)
    fail_at(source, step, {"only an op that was read or traced can be written"});
}

template <class... Ops>
bool is_one_of(const operation& step) {
  return (... || (step.op.type() == type_of<Ops>));
}

inline bool is_transfer(const operation& step) {
  return step.op.type() == type_of<Send> || step.op.type() == type_of<Receive>;
}

inline bool has_row(const operation& step) {
  return !is_transfer(step) && step.op.type() != type_of<TuplePart> &&
         step.op.type() != type_of<NoOperand>;
}

}  // namespace kerntab::detail
