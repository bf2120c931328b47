#pragma once

/// Note: the names of a row.
///
/// Parsing text while compiling is slow, and most programs need a row's names only for an error or
/// a listing. So a row's constant data only points to its text, and `describe` parses that: while
/// compiling for `rows`, and at run time for everything else.

#include <cstddef>
#include <kerntab/support/detail/text.hpp>
#include <kerntab/support/detail/visibility.hpp>
#include <kerntab/table/detail/line_text.hpp>
#include <kerntab/table/row.hpp>
#include <kerntab/table/type_name.hpp>
#include <span>
#include <string>
#include <string_view>

namespace kerntab {
namespace detail {

/// The length of the token that starts `text`, for the tokens that could pass for punctuation: a
/// quoted literal, and an operator that has an angle bracket in it. Otherwise 1.
constexpr std::size_t token_length(std::string_view text, char before) {
  const char first = text[0];
  const bool in_number = before >= '0' && before <= '9';
  if (first == '"' || (first == '\'' && !in_number)) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != first) at += text[at] == '\\' ? 2U : 1U;
    return at < text.size() ? at + 1 : text.size();
  }
  const char second = text.size() > 1 ? text[1] : ' ';
  const bool compares = (first == '<' || first == '>') && second == '=';
  return compares || (first == '<' && second == '<') || (first == '-' && second == '>') ? 2 : 1;
}

/// The length of what precedes the first `stop` that is outside all brackets.
constexpr std::size_t length_until(std::string_view text, char stop, bool count_angles) {
  int depth = 0;
  int angles = 0;
  std::size_t at = 0;
  for (std::size_t step = 0; at != text.size(); at += step) {
    const char c = text[at];
    step = is_word_char(c) ? 1 : token_length(text.substr(at), at != 0 ? text[at - 1] : ' ');
    if (step != 1) continue;
    if (c == stop && depth == 0 && angles == 0) break;
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (count_angles && depth == 0) angles += c == '<' ? 1 : c == '>' ? -1 : 0;
  }
  return at;
}

/// False unless the list has as many items as `inputs`.
constexpr bool split_inputs(std::string_view list, std::span<std::string_view> inputs,
                            bool count_angles) {
  for (std::string_view& input : inputs) {
    if (list.empty()) return false;
    const std::size_t length = length_until(list, ',', count_angles);
    input = trim(list.substr(0, length));
    list.remove_prefix(length == list.size() ? length : length + 1);
  }
  return inputs.empty() || list.empty();
}

/// Splits "(inputs) -> output". False when only a compiler could, as where `<` is an operator
/// beside other commas.
constexpr bool split_signature(std::string_view text, std::span<std::string_view> inputs,
                               std::string_view& output) {
  if (!text.starts_with('(')) return false;
  text.remove_prefix(1);
  const std::string_view list = text.substr(0, length_until(text, ')', false));
  text.remove_prefix(list.size());
  const std::size_t arrow = position_in(text, "->");
  if (arrow == text.size()) return false;
  output = trim(text.substr(arrow + 2));
  return split_inputs(list, inputs, false) || split_inputs(list, inputs, true);
}

}  // namespace detail

/// A row as data. Names are those that its table spells, less any `kerntab::`. A family's row has
/// the `type_name`s of its types.
struct row_info {
  std::string_view op;
  std::string_view placement;
  std::span<const std::string_view> inputs;  ///< As written, as in `vec<T>`.
  std::string_view output{};
  kerntab::kind kind = kerntab::kind::runtime;
  std::string_view kernel{};
  std::string_view file{};  ///< Empty when neither the kernel nor the table has an `origin`.
  unsigned line = 0;  ///< For `KERNTAB_KERNELS`, where its table starts (g++) or ends (clang).
};

namespace detail {

template <class... T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr std::string_view names_of[] = {type_name<T>...};

enum class kernel_form : unsigned char { type, table_line, family_line };

struct kernel_text {
  kernel_form form;
  const char* spelling;            ///< What a macro kept of the line.
  const std::string_view* values;  ///< The name of the type, or those of a family's variables.
  const source_line* origin;
  bool has_own_placement = false;  ///< For a fallback, whose spelling names the other one.
};

template <class... Values>
constexpr const std::string_view* values_of_line(mp::mp_list<Values...> /*values*/) {
  return names_of<Values...>;
}

template <class Kernel>
constexpr kernel_text text_of_kernel() {
  if constexpr (requires { Kernel::kerntab_spelling; }) {
    return {kernel_form::table_line, Kernel::kerntab_spelling, nullptr, &origin_of<void>};
  } else if constexpr (spelled_in_family<Kernel>) {
    return {kernel_form::family_line, Kernel::kerntab_pattern,
            values_of_line(typename Kernel::kerntab_values{}), &origin_of<void>};
  } else if constexpr (requires { typename Kernel::kerntab_source; }) {
    kernel_text text = text_of_kernel<typename Kernel::kerntab_source::kernel>();
    text.has_own_placement = true;
    return text;
  } else {
    return {kernel_form::type, "", names_of<Kernel>, &origin_of<Kernel>};
  }
}

struct row_text {
  const std::string_view* placement;
  const std::string_view* signature;  ///< The names of the output and of the inputs.
  const input_form* forms;
  std::size_t arity;
  kerntab::kind kind;
  kernel_text kernel;
};

template <class Row>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr row_text text_of = {};
template <class Placement, class Output, class... Inputs, kind Kind, class Kernel>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr row_text
    text_of<row<Placement, Output(Inputs...), Kind, Kernel>> = {
        names_of<Placement>, names_of<Output, Inputs...>, forms_of<Inputs...>, sizeof...(Inputs),
        // NOLINTNEXTLINE(modernize-avoid-c-style-cast): clang puts one around `Kind`.
        Kind, text_of_kernel<Kernel>()};

/// Calls `write(piece)` for the pieces of a kernel's text.
template <class Write>
constexpr void spell(const kernel_text& kernel, Write write) {
  if (kernel.form == kernel_form::family_line)
    return fill_in(kernel.spelling, kernel.values, write);
  write(kernel.form == kernel_form::type ? *kernel.values : kernel.spelling);
}

/// How many characters `describe` needs.
constexpr std::size_t room_for(const row_text& text) {
  std::size_t size = 0;
  spell(text.kernel, [&](std::string_view piece) { size += piece.size(); });
  return size;
}

/// The result points into `chars` and `inputs`. `origin` is that of the row's table.
constexpr row_info describe(std::string_view op, const row_text& text, source_line origin,
                            char* chars, std::span<std::string_view> inputs) {
  char* end = chars;
  spell(text.kernel, [&](std::string_view piece) {
    for (const char c : piece) *end++ = c;
  });
  std::string_view spelled(chars, drop_qualifiers({chars, end}, chars, is_kerntab));
  if (!text.kernel.origin->file.empty()) origin = *text.kernel.origin;
  row_info info{op,        *text.placement, inputs,      text.signature[0],
                text.kind, spelled,         origin.file, origin.line};
  if (text.kernel.form == kernel_form::table_line) {
    // Its lines are the placement, the kernel and the signature.
    const std::string_view placement = take_field(spelled, '\n');
    if (!text.kernel.has_own_placement) info.placement = placement;
    info.kernel = take_field(spelled, '\n');
    if (split_signature(trim(spelled), inputs, info.output)) return info;
  }
  for (std::size_t i = 0; i != inputs.size(); ++i) inputs[i] = text.signature[i + 1];
  return info;
}

/// A row's names, made while compiling.
template <std::size_t Room, std::size_t Arity>
struct constant_names {
  char chars[Room + 1]{};
  std::string_view inputs[Arity + 1]{};
  row_info info;

  constexpr constant_names(std::string_view op, const row_text& text, source_line origin)
      : info(describe(op, text, origin, chars, {inputs, Arity})) {}
};

/// One constant per row, so that no single evaluation nears a compiler's step limit.
template <class Table, class Row>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr constant_names<room_for(text_of<Row>),
                                                           text_of<Row>.arity>
    names_of_row{type_name<typename Table::op>, text_of<Row>, origin_of<Table>};

/// A row's names, made at run time.
class row_names {
 public:
  [[gnu::cold]] row_names(std::string_view op, const row_text& text, source_line origin = {})
      : chars_(room_for(text), ' '),
        inputs_(new std::string_view[text.arity]),
        info_(describe(op, text, origin, chars_.data(), {inputs_, text.arity})) {}
  ~row_names() { delete[] inputs_; }
  row_names(const row_names&) = delete;
  row_names& operator=(const row_names&) = delete;

  [[nodiscard]] const row_info& info() const { return info_; }

 private:
  std::string chars_;
  std::string_view* inputs_;  ///< Owned. <vector> would add a sixth to the cost of the core.
  row_info info_;
};

}  // namespace detail
}  // namespace kerntab
