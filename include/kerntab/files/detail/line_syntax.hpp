#pragma once

/// The syntax of a line of a program, for the library and the generator alike:
///
///     name = Op{attributes}: signature (inputs) @Placement
///
/// It knows no registry, so what it gives are views of the line.

#include <kerntab/files/detail/cursor.hpp>
#include <kerntab/files/detail/type_aliases.hpp>
#include <kerntab/support/detail/text.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace kerntab::detail {

struct type_syntax {
  std::string_view whole;
  std::string_view name;
  std::string_view arguments;  ///< With their angle brackets, or empty.

  /// What it means when no type has the whole text for a name, as users' `Tensor<float>` has. The
  /// rows of the logical types serve all their arguments.
  [[nodiscard]] std::string_view usual_meaning() const {
    if (arguments.empty()) return host_type_called(name);
    return name == "Tensor" || name == "Shape" ? name : whole;
  }
};

struct signature_syntax {
  std::vector<type_syntax> inputs;
  type_syntax output;
  bool variadic = false;  ///< Then its one input repeats.
};

inline type_syntax read_type_syntax(cursor& in) {
  // Users' types may be called `unsigned int` or `std::vector<float>`.
  static constexpr character_set type_characters(": ");
  const std::string_view name = in.token("a type", type_characters);
  const std::string_view arguments = in.peek() == '<' ? in.bracketed('<', '>') : "";
  return {trim({&name.front(), in.here()}), trim(name), arguments};
}

/// Reads `(A, B) -> C` or `[A] -> B`.
inline signature_syntax read_signature_syntax(cursor& in) {
  signature_syntax out;
  out.variadic = in.accept('[');
  if (out.variadic) {
    out.inputs.push_back(read_type_syntax(in));
    in.expect(']');
  } else {
    in.list('(', ')', [&] { out.inputs.push_back(read_type_syntax(in)); });
  }
  if (!in.accept('-') || !in.accept('>')) in.expected("'->'");
  out.output = read_type_syntax(in);
  return out;
}

/// The signature of an op that may leave it out, or else nothing.
inline std::string implied_signature(std::string_view op, cursor attributes) {
  if (op == "DeriveSeed") return "(HostPrfKey) -> HostSeed";
  if (op == "PrfKeyGen") return "() -> HostPrfKey";
  if (op != "Constant" || !attributes.accept('{') || attributes.name("value") != "value") return "";
  attributes.expect('=');
  return join({"() -> ", read_literal_type(attributes)});
}

/// One line, up to the name of its placement.
struct line_syntax {
  std::string_view op;
  std::string_view attributes;  ///< With their braces, or empty.
  std::vector<std::string_view> inputs;
  const char* inputs_start = nullptr;
  std::string_view placement;

  static std::string_view read_name(cursor& in) { return in.bare("the name of a value"); }

  /// Reads what follows the name. `read_signature(cursor&)` is given the signature, in text that
  /// may not outlast the call.
  template <class ReadSignature>
  void read(cursor& in, ReadSignature read_signature) {
    in.expect('=');
    op = in.op_name();
    attributes = in.peek() == '{' ? in.bracketed('{', '}') : in.rest().substr(0, 0);
    if (in.accept(':')) {
      read_signature(in);
    } else {
      read_implied(in, read_signature);
    }
    inputs.clear();
    inputs_start = in.here();
    if (in.peek() == '(')
      in.list('(', ')', [&] { inputs.push_back(in.bare("the name of an input")); });
    in.expect('@');
    placement = in.name("a placement");
  }

 private:
  template <class ReadSignature>
  void read_implied(cursor& in, ReadSignature read_signature) const {
    const std::string implied = implied_signature(op, cursor(attributes));
    if (implied.empty()) in.expected(':');
    try {
      cursor text(implied);
      read_signature(text);
    } catch (const syntax_error& failure) {
      cursor::fail_at(&op.front(), {failure.what()});
    }
  }
};

}  // namespace kerntab::detail
