#pragma once

/// A compiled registry as a table file, which every command of `kerntab-gen` reads.

#include <algorithm>
#include <charconv>
#include <concepts>
#include <kerntab/support/detail/text.hpp>
#include <kerntab/table/reflection.hpp>
#include <kerntab/table/row_info.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kerntab {
namespace detail {

/// Of g++'s `long unsigned int` and its like, gives clang's `unsigned long`.
inline std::string with_plain_integers(std::string name) {
  constexpr std::string_view spellings[][2] = {{"long long unsigned int", "unsigned long long"},
                                               {"long unsigned int", "unsigned long"},
                                               {"short unsigned int", "unsigned short"},
                                               {"long int", "long"},
                                               {"short int", "short"}};
  for (const auto& [theirs, plain] : spellings) name = replaced(name, theirs, plain);
  return name;
}

/// As a table file spells it, since g++ and clang spell the standard types differently.
template <class T>
std::string attribute_type_text() {
  if constexpr (std::same_as<T, std::string>) {
    return "String";
  } else if constexpr (std::same_as<T, float> || std::same_as<T, double>) {
    return 'f' + std::to_string(8 * sizeof(T));
  } else if constexpr (std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char>) {
    return (std::is_signed_v<T> ? 'i' : 'u') + std::to_string(8 * sizeof(T));
  } else if constexpr (requires {
                         requires std::same_as<T, std::optional<typename T::value_type>>;
                       }) {
    return "Option<" + attribute_type_text<typename T::value_type>() + '>';
  } else if constexpr (requires {
                         requires std::same_as<T, std::vector<typename T::value_type>>;
                       }) {
    return "Vec<" + attribute_type_text<typename T::value_type>() + '>';
  } else {
    return with_plain_integers(std::string(type_name<T>));
  }
}

/// A default as a table file spells it, or nothing for a value that one cannot.
template <class T>
std::optional<std::string> default_text(const T& value) {
  if constexpr (std::same_as<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_arithmetic_v<T> && sizeof(T) <= 8) {
    char chars[32];
    return std::string(chars, std::to_chars(chars, chars + sizeof chars, +value).ptr);
  } else if constexpr (std::same_as<T, std::string>) {
    const bool plain = std::all_of(value.begin(), value.end(), [](char c) {
      return c != '"' && c != '\\' && c >= ' ' && c <= '~';
    });
    return plain ? std::optional('"' + value + '"') : std::nullopt;
  } else if constexpr (requires {
                         requires std::same_as<T, std::optional<typename T::value_type>>;
                       }) {
    return value ? default_text(*value) : "None";
  } else if constexpr (requires {
                         value.begin() != value.end();
                         typename T::value_type;
                       }) {
    std::string text;
    for (const typename T::value_type& item : value) {
      const auto one = default_text(item);
      if (!one) return std::nullopt;
      text.append(text.empty() ? "" : ", ").append(*one);
    }
    return '[' + text + ']';
  } else {
    return std::nullopt;
  }
}

template <class Op, class Attribute>
std::string attribute_cell() {
  std::string text =
      Attribute::name.chars + (": " + attribute_type_text<typename Attribute::type>());
  if constexpr (Attribute::has_default) {
    if (const auto given = default_text(default_of<Op, Attribute>())) text += " = " + *given;
  }
  return text;
}

/// The cells `attributes` and `op_type`.
template <class Op, class... A>
std::string op_cells(mp::mp_list<A...> /*attributes*/) {
  std::string text;
  (..., text.append(text.empty() ? "" : ", ").append(attribute_cell<Op, A>()));
  return text.append("\t").append(has_name_tag<Op> ? type_name_text<Op>.view() : "");
}

/// An input as its table spells it, or by its type's name if an alias hides a `vec`, `mut` or
/// `opt`.
inline std::string input_cell(const row_text& row, std::size_t position, std::string_view spelled) {
  const std::string_view own = row.signature[position + 1];
  const input_form form = row.forms[position];
  if (form != input_form::plain && !spelled.starts_with(own.substr(0, 4))) spelled = own;
  if (form != input_form::variadic) return std::string(spelled);
  return std::string(trim(spelled.substr(4, spelled.size() - 5))) + "...";
}

inline void append_rows(std::string& text, std::string_view name, const source_line& origin,
                        std::initializer_list<const row_text*> listed, const std::string& op) {
  for (const row_text* const written : listed) {
    const row_names names(name, *written, origin);
    const row_info& one = names.info();
    const std::size_t start = text.size();
    text.append(one.op).append("\t").append(one.placement).append("\t");
    for (std::size_t i = 0; i != written->arity; ++i)
      text.append(i == 0 ? "" : ",").append(input_cell(*written, i, one.inputs[i]));
    for (const std::string_view cell : {one.output, to_string(one.kind), one.kernel})
      text.append("\t").append(cell);
    // The preprocessor leaves a space before some commas.
    for (std::size_t at = start; (at = text.find(" ,", at)) != std::string::npos;)
      text.erase(at, 1);
    text.append("\t").append(op).append("\t").append(one.file);
    text.append(one.file.empty() ? "" : ':' + std::to_string(one.line)).append("\n");
  }
}

template <class Table, class... Rows>
bool append_table(std::string& text, mp::mp_list<Rows...> /*rows*/) {
  using op = typename Table::op;
  append_rows(text, type_name<op>, origin_of<Table>, {&text_of<Rows>...},
              op_cells<op>(attribute_list_t<op>{}));
  return true;
}

template <class... Tables>
void append_tables([[maybe_unused]] std::string& text, mp::mp_list<Tables...> /*tables*/) {
  // A list and not a fold, which clang caps at 256 operands.
  [[maybe_unused]] const bool each[] = {true, append_table<Tables>(text, rows_in<Tables>{})...};
}

}  // namespace detail

/// Tab-separated text with a header and one line per row. It compiles no kernel.
template <kernel_set Kernels>
std::string table_text() {
  std::string text = "op\tplacement\tinputs\toutput\tkind\tkernel\tattributes\top_type\torigin\n";
  detail::append_tables(text, detail::tables_of_t<Kernels>{});
  return text;
}

}  // namespace kerntab
