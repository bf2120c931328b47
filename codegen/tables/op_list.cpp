#include "tables/op_list.hpp"

#include <algorithm>

#include "tables/syntax.hpp"

namespace kerntab::cli {
namespace {

std::string_view without_comment(std::string_view line) {
  return line.substr(0, std::min(line.find('#'), line.find("//")));
}

/// The same text with comments and punctuation blanked, so that places in it stay the same.
std::string blanked(std::string_view text) {
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t start = plain.size();
    const std::string_view line = take_line(rest);
    plain.append(without_comment(line)).resize(start + line.size(), ' ');
    const std::size_t first = plain.find_first_not_of(" \t", start);
    if (first != std::string::npos && plain[first] == '-') {
      for (std::size_t dash = first; dash != plain.size() && plain[dash] == '-';)
        plain[dash++] = ' ';
    }
    plain.append(text.substr(plain.size(), text.size() - rest.size() - plain.size()));
  }
  std::replace_if(plain.begin(), plain.end(), [](char c) { return c == '"' || c == '\''; }, ' ');
  return plain;
}

class list_reader {
 public:
  /// `text` is `written`, blanked.
  list_reader(std::string_view text, std::string_view written, const row_finder& finder)
      : in_(text), finder_(&finder), text_(text), written_(written) {}

  /// Where the next entry starts; empty at the end.
  std::string_view next() {
    while (in_.accept(",") || in_.accept("[") || in_.accept("]") || in_.accept("{") ||
           in_.accept("}"))
      continue;
    return in_.peek();
  }

  /// The rows of the next entry, or else none and the reason in `miss`.
  std::vector<const row_entry*> read_entry(std::string& miss) {
    line_ = in_.peek();
    named_call call;
    call.op = read_op_name(in_);
    const auto all = finder_->rows_of(call.op);
    std::vector<const row_entry*> rows;
    if (in_.peek() != "(") rows.assign(all.begin(), all.end());
    if (in_.peek() == "(") {
      call.inputs = read_inputs(in_);
      if (in_.accept("->")) call.output = read_output(in_);
      if (in_.accept("@")) call.placement = read_type(in_);
      rows = finder_->find(call);
    } else if (in_.peek() == ":") {
      const std::vector<std::string> types = read_types(in_.take());
      for (const std::string& type : types) {
        if (!all.empty() && std::none_of(all.begin(), all.end(), [&](const row_entry* one) {
              return is_made_of(*one, types) && holds(one->signature(), type);
            })) {
          miss = join({call.op, " has no row for the type ", quote(type), " among those listed"});
          return {};
        }
      }
      std::erase_if(
          rows, [&](const row_entry* one) { return !types.empty() && !is_made_of(*one, types); });
    }
    if (on_same_line() && (in_.at_name() || in_.at_number()) &&
        written_[offset_of(in_.peek()) - 1] != '"' && written_[offset_of(in_.peek()) - 1] != '\'')
      in_.expected("',' or the end of the line");
    if (rows.empty()) miss = finder_->miss(call);
    return rows;
  }

 private:
  static bool holds(std::string_view whole, std::string_view type) {
    for (std::size_t at = 0; (at = whole.find(type, at)) != std::string_view::npos; ++at) {
      const std::size_t end = at + type.size();
      if ((at == 0 || !detail::is_word_char(whole[at - 1])) &&
          (end == whole.size() || !detail::is_word_char(whole[end])))
        return true;
    }
    return false;
  }

  /// A row without inputs goes by its output. An input that is a number has no dtype.
  static bool is_made_of(const row_entry& one, const std::vector<std::string>& types) {
    const auto is_listed = [&](const std::string& part) {
      return std::any_of(types.begin(), types.end(),
                         [&](const std::string& type) { return holds(part, type); });
    };
    const auto is_number = [](const std::string& part) {
      return part.starts_with("std::integral_constant<");
    };
    if (std::ranges::all_of(one.inputs, is_number))
      return is_listed(one.output) || std::ranges::any_of(one.inputs, is_listed);
    return std::ranges::all_of(
        one.inputs, [&](const std::string& part) { return is_number(part) || is_listed(part); });
  }

  [[nodiscard]] std::size_t offset_of(std::string_view token) const {
    return static_cast<std::size_t>(token.data() - text_.data());
  }

  [[nodiscard]] bool on_same_line() const {
    return !in_.at_end() &&
           std::string_view(line_.begin(), in_.peek().begin()).find_first_of("\r\n") ==
               std::string_view::npos;
  }

  /// Up to the closing bracket, or without one to the end of the line.
  std::vector<std::string> read_types(std::string_view colon) {
    std::vector<std::string> types;
    // An entry that is one string, as in JSON, ends with it.
    const std::size_t start = offset_of(line_);
    const bool is_quoted =
        start != 0 && (written_[start - 1] == '"' || written_[start - 1] == '\'');
    std::size_t end =
        is_quoted ? written_.find(written_[start - 1], start) : std::string_view::npos;
    if (end < offset_of(colon)) end = std::string_view::npos;
    const bool bracketed = on_same_line() && in_.accept("[");
    while (bracketed ? !in_.accept("]")
                     : on_same_line() && in_.peek() != "}" && offset_of(in_.peek()) < end) {
      types.push_back(read_type(in_));
      if (!in_.accept(",")) in_.accept("|");
    }
    return types;
  }

  lexer in_;
  const row_finder* finder_;
  std::string_view text_;
  std::string_view written_;
  std::string_view line_;  ///< Where the current entry starts.
};

}  // namespace

bool is_op_list(const source& file) {
  if (file.name().ends_with(".moose")) return false;
  for (std::string_view text = file.text(); !text.empty();) {
    if (without_comment(take_line(text)).find('=') != std::string_view::npos) return false;
  }
  return true;
}

void add_listed_rows(const source& file, const row_finder& finder, fault_list& faults,
                     std::set<const row_entry*>& needed) {
  const source plain(file.name(), blanked(file.text()));
  faults.attempt(plain, [&] {
    list_reader reader(plain.text(), file.text(), finder);
    for (std::string_view start; !(start = reader.next()).empty();) {
      std::string miss;
      const auto rows = reader.read_entry(miss);
      if (rows.empty()) faults.add(plain.place_of(start), miss);
      needed.insert(rows.begin(), rows.end());
    }
  });
}

}  // namespace kerntab::cli
