#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/dynamic/jump_table.hpp>
#include <kerntab/support/error.hpp>
#include <kerntab/values/dtype.hpp>
#include <kerntab/values/host.hpp>
#include <optional>
#include <string>
#include <vector>

namespace kerntab {
namespace detail {
struct op_codec;
struct placement_codec;
}  // namespace detail

/// Both count from 1. Zero means that the op was traced and has no text.
struct text_position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// One op of a program, with its placement and its inputs.
struct operation {
  std::string name;
  box op;  ///< The op's struct, which holds its attributes.
  box placement;
  std::vector<std::size_t> inputs;  ///< Positions in the program.
  type_id output;
  std::optional<dtype> output_dtype{};  ///< What a `Tensor` output is declared to hold.
  bool variadic = false;
  text_position position{};  ///< A lowered op has that of the op it came from.

  // How `op` and `placement` are written. Reading and tracing set them. Not for callers.
  const detail::op_codec* op_text = nullptr;
  const detail::placement_codec* placement_text = nullptr;

  /// The fractional precision that the text of a FixedpointDecode says its input has.
  std::optional<std::uint32_t> input_fraction{};
  bool in_reveal = false;  ///< Whether it was traced as a step of a Reveal.
};

/// A graph of ops, in any order.
struct program {
  std::string file = "<program>";
  std::vector<operation> ops{};
};

/// Gives a value to the Receive that has the same key. It serves every type, and so has no rows.
struct Send {
  block rendezvous_key;
  std::string receiver;
  using kerntab_fields =
      fields<field<"rendezvous_key", &Send::rendezvous_key>, field<"receiver", &Send::receiver>>;
};

/// Takes the value of the Send that has the same key.
struct Receive {
  block rendezvous_key;
  std::string sender;
  using kerntab_fields =
      fields<field<"rendezvous_key", &Receive::rendezvous_key>, field<"sender", &Receive::sender>>;
};

/// A fault in a program. Its message has one line, `file:line:column: cause`, for each.
class program_error : public error {
 public:
  using error::error;
};

namespace detail {

// These two have no rows either. A registry's own op of the same name takes their place.

/// One part of its input, which is a tuple.
struct TuplePart {
  std::size_t index;
  using kerntab_fields = fields<field<"index", &TuplePart::index>>;
};

/// What an optional input gets when it is absent. Its output is `void`.
struct NoOperand {};

/// A session and its rows, for code that is compiled once for every type of session.
struct untyped_session {
  template <class Session>
  untyped_session(Session& typed, const jump_table<Session>& rows)
      : session(&typed), type(&session_record_of<Session>), kernels(rows.kerntab_untyped()) {}

  session_base* session;
  const session_record* type;
  jump_table<session_base> kernels;
};

}  // namespace detail
}  // namespace kerntab
