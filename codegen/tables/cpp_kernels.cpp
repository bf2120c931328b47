#include "tables/cpp_kernels.hpp"

#include <algorithm>

#include "tables/cpp_text.hpp"
#include "tables/family.hpp"
#include "tables/lexer.hpp"

namespace kerntab::cli {
namespace {

const std::map<std::string_view, std::string_view>& rust_types() {
  static const std::map<std::string_view, std::string_view> types = {{"u8", "std::uint8_t"},
                                                                     {"u16", "std::uint16_t"},
                                                                     {"u32", "std::uint32_t"},
                                                                     {"u64", "std::uint64_t"},
                                                                     {"i8", "std::int8_t"},
                                                                     {"i16", "std::int16_t"},
                                                                     {"i32", "std::int32_t"},
                                                                     {"i64", "std::int64_t"},
                                                                     {"usize", "std::size_t"},
                                                                     {"isize", "std::ptrdiff_t"},
                                                                     {"u128", "kerntab::uint128"},
                                                                     {"i128", "kerntab::int128"},
                                                                     {"f32", "float"},
                                                                     {"f64", "double"},
                                                                     {"String", "std::string"},
                                                                     {"Vec", "std::vector"},
                                                                     {"Option", "std::optional"}};
  return types;
}

/// "Host_HostBitTensor_to_HostShape". It depends on no other row, so it stays as the table grows.
std::string default_kernel_name(const row_entry& one) {
  std::string text(short_placement(one.placement));
  for (const std::string& input : one.inputs)
    text += join({"_", input.ends_with("...") ? join({item_type(input), "_vec"}) : input});
  if (one.inputs.empty() || one.inputs[0] != one.output) text += "_to_" + one.output;
  std::string name;
  for (const char c : text) {
    if (c != '_' && detail::is_word_char(c)) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  return name;
}

/// In the order in which the row mentions them, so that lines of one form can share a kernel.
std::string variables_as_arguments(const row_entry& pattern,
                                   const std::vector<variable>& variables) {
  std::vector<std::string_view> names;
  const std::string text = join({pattern.placement, pattern.signature()});
  for (lexer in(text); !in.at_end();) {
    const std::string_view word = in.take();
    const auto is_this = [&](const variable& one) { return one.name == word; };
    if (std::any_of(variables.begin(), variables.end(), is_this) &&
        std::find(names.begin(), names.end(), word) == names.end())
      names.push_back(word);
  }
  return names.empty() ? "" : join({"<", joined(names, ", "), ">"});
}

void pass_output(cpp_row& one) {
  std::string& arguments = one.kernel.arguments;
  arguments = join(
      {"<", value_type(one.entry->output), arguments.empty() ? ">" : ", " + arguments.substr(1)});
}

}  // namespace

std::string from_rust(std::string_view type, const std::map<std::string, std::string>& mapped) {
  std::string text;
  for (lexer in(type); !in.at_end();) {
    const bool is_word = in.at_name() || in.at_number();
    const std::string_view word = in.take();
    if ((word == "crate" || word == "super") && in.accept("::")) continue;
    const auto found = rust_types().find(word);
    const bool standard =
        found != rust_types().end() && !text.ends_with("::") && !mapped.contains(std::string(word));
    if (text.ends_with(',') || (is_word && !text.empty() && detail::is_word_char(text.back())))
      text += ' ';
    text += standard ? found->second : word;
  }
  return text;
}

std::vector<std::string> inputs_in_cpp(const row_entry& one) {
  std::vector<std::string> inputs;
  inputs.reserve(one.inputs.size());
  for (const std::string& input : one.inputs) {
    const std::string_view form = input.ends_with("...") ? "vec" : form_word(input);
    inputs.push_back(form.empty() ? input : join({"kerntab::", form, "<", item_type(input), ">"}));
  }
  return inputs;
}

cpp_kernel kernel_of(const row_entry& one, const std::vector<variable>& variables,
                     const std::string& scope, const std::set<std::string>& declared,
                     const gen_options& options) {
  if (one.kernel.empty())
    return {scope, checked_name(default_kernel_name(one)), variables_as_arguments(one, variables)};
  std::string path;
  try {
    path = checked_type(one.kernel);
  } catch (const error& failure) {
    detail::fail({"the kernel ", quote(one.kernel), " is not a name: ", failure.what()});
  }
  if (declared.contains(path) || is_keyword(path)) {
    detail::fail({"the kernel ", quote(path),
                  " has the name of an op, a callable or a keyword; write Self::", path,
                  " or ::", path});
  }
  if (path.starts_with("crate::") || path.starts_with("super::"))
    return {"", from_rust(path, options.types)};
  const bool own = path.starts_with("Self::");
  // A template outside the op's namespace is somebody else's, unless a family gives its arguments.
  if (!own && variables.empty()) return {"", path};
  if (own) path = from_rust(path.substr(6), options.types);
  const std::size_t cut = std::min(path.find('<'), path.size());
  return {own ? scope : "", path.substr(0, cut), path.substr(cut)};
}

void pass_outputs(cpp_op& op) {
  const auto key_of = [](const cpp_row& one) {
    return one.kernel.text() + ' ' + one.entry->call();
  };
  std::unordered_map<std::string, std::size_t> sharers;
  for (const cpp_table& part : op.tables) {
    for (const cpp_row& one : part.rows) sharers[key_of(one)] += one.kernel.scope.empty() ? 0 : 1;
  }
  const auto shares = [&](const cpp_row& one) { return sharers[key_of(one)] > 1; };
  for (cpp_table& part : op.tables) {
    for (cpp_row& one : part.rows) {
      if (part.lines.empty() && shares(one)) pass_output(one);
    }
    for (cpp_line& line : part.lines) {  // All of its rows call the kernel in one way.
      const auto rows = std::span(part.rows).subspan(line.first_row, line.row_count);
      if (std::none_of(rows.begin(), rows.end(), shares)) continue;
      pass_output(line.pattern);
      std::for_each(rows.begin(), rows.end(), pass_output);
    }
  }
}

}  // namespace kerntab::cli
