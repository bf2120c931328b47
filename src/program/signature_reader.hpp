#pragma once

#include <algorithm>
#include <kerntab/files/detail/cursor.hpp>
#include <kerntab/files/detail/line_syntax.hpp>
#include <kerntab/program/detail/vocabulary.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kerntab::detail {

struct declared_type {
  type_id type;
  std::optional<dtype> elements{};

  [[nodiscard]] std::string text() const {
    return elements ? join({type.name(), "<", to_string(*elements), ">"})
                    : std::string(type.name());
  }

  /// A bare `Tensor` says nothing of its elements, and so goes with any.
  [[nodiscard]] bool agrees_with(const declared_type& other) const {
    return type == other.type && (!elements || !other.elements || elements == other.elements);
  }
};

struct declared_signature {
  std::vector<declared_type> inputs;
  declared_type output;
  bool variadic = false;  ///< Then the last of `inputs` repeats.
};

/// Reads signatures whose types are those of a registry.
class signature_reader {
 public:
  explicit signature_reader(std::span<const known_row> known) {
    for (const known_row& one : known) {
      for (const type_id input : one.types->inputs) learn(input);
      learn(one.types->repeated);
      for_each_nested(one.types->output, one.types->parts,
                      [&](type_id type, auto) { learn(type); });
    }
    learn(type_of<HostUnit>);
  }

  declared_signature read(cursor& in) const {
    const signature_syntax written = read_signature_syntax(in);
    declared_signature out{{}, {}, written.variadic};
    for (const type_syntax& input : written.inputs) out.inputs.push_back(look_up(input));
    out.output = look_up(written.output);
    return out;
  }

 private:
  static std::string without_spaces(std::string_view text) {
    std::string out(text);
    std::erase_if(out, [](char c) { return c == ' ' || c == '\t'; });
    return out;
  }

  void learn(type_id type) { types_.try_emplace(without_spaces(type.name()), type); }

  static std::optional<dtype> read_dtype(cursor& in) {
    const std::string_view name = in.name("an element type");
    if (name == "Unknown") return std::nullopt;
    const auto found = std::find(dtype_names.begin(), dtype_names.end(), name);
    if (found == dtype_names.end())
      cursor::fail_at(&name.front(), {"unknown element type ", quote(name), "; the types are ",
                                      parenthesised(dtype_names)});
    dtype type{static_cast<dtype_kind>(found - dtype_names.begin())};
    if (type.is_fixed()) {
      in.expect('(');
      type.bits.integral = in.number<std::uint32_t>();
      in.expect(',');
      type.bits.fractional = in.number<std::uint32_t>();
      in.expect(')');
    }
    return type;
  }

  /// A logical shape holds whichever kind its op gives, so this only has to be spelled right.
  static void read_shape_kind(cursor& in) {
    constexpr std::string_view kinds[] = {"Host", "Replicated", "Additive", "Mirrored", "Unknown"};
    const std::string_view name = in.name("the kind of a shape");
    if (std::find(std::begin(kinds), std::end(kinds), name) == std::end(kinds))
      cursor::fail_at(&name.front(), {"unknown kind of shape ", quote(name), "; the kinds are ",
                                      parenthesised(kinds)});
  }

  [[nodiscard]] declared_type look_up(const type_syntax& written) const {
    const std::string name = without_spaces(written.whole);
    if (const auto found = types_.find(name); found != types_.end()) return {found->second};
    const auto found = types_.find(std::string(written.usual_meaning()));
    if (found == types_.end())
      cursor::fail_at(&written.whole.front(), {"unknown type ", quote(name)});
    declared_type declared{found->second};
    if (written.arguments.empty()) return declared;
    cursor in(written.arguments.substr(1));
    if (written.name == "Shape") {
      read_shape_kind(in);
    } else {
      declared.elements = read_dtype(in);
    }
    in.expect('>');
    return declared;
  }

  std::map<std::string, type_id> types_;
};

}  // namespace kerntab::detail
