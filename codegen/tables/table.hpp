#pragma once

/// A kernel table as data.

#include <deque>
#include <kerntab/table/row.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "tables/source.hpp"

namespace kerntab::cli {

struct attribute {
  std::string name;
  std::string type;
  std::string initial{};  ///< Its default, if it has one.
};
using attribute_list = std::vector<attribute>;

/// What a table says of an op. A part that it does not give is empty.
struct op_entry {
  std::string name;
  std::string type{};  ///< Its C++ struct, when that has another name.
  std::string callable{};
  std::optional<attribute_list> attributes{};
  place at{};

  /// What the options and the generated names start from.
  [[nodiscard]] const std::string& own_name() const { return type.empty() ? name : type; }
};

struct variable {
  std::string name;
  std::vector<std::string> values{};

  bool operator==(const variable&) const = default;
};

struct family_line;

struct row_entry {
  std::shared_ptr<const op_entry> op;
  std::string placement;
  std::vector<std::string> inputs;  ///< With their forms: `T...`, `mut<T>` and `opt<T>`.
  std::string output;
  kerntab::kind kind = kerntab::kind::runtime;
  std::string kernel;
  std::string origin;  ///< `file:line` of its declaration, when that is not `at`.
  place at;
  bool may_overlap = false;  ///< Its file has a `for` column.
  std::shared_ptr<const family_line>
      line{};                         ///< The line that stands for it, if that has variables.
  std::vector<std::size_t> choice{};  ///< Which value each of those has here.
  bool is_sample = false;             ///< Most other rows of its line are left out.

  /// What a call without `.as<>` names: "Add on HostPlacement: (A, B)".
  [[nodiscard]] std::string call() const;
  /// With the output, which makes it unique in a table.
  [[nodiscard]] std::string text() const { return join({call(), " -> ", output}); }
  /// "(A, B) -> C"
  [[nodiscard]] std::string signature() const;
  [[nodiscard]] std::string declared_at() const;
};

struct family_line {
  row_entry pattern;
  std::vector<variable> variables;
};

/// How many rows the lines with variables may stand for, in all.
inline constexpr std::size_t max_family_rows = 1'000'000;

using row_list = std::deque<row_entry>;

/// Whoever writes a line back as a family needs only a few of its rows, which have each type once.
enum class expansion { whole, sampled };

inline constexpr std::array<std::string_view, 4> kind_names = {
    to_string(kind::runtime), to_string(kind::concrete), to_string(kind::hybrid),
    to_string(kind::transparent)};

/// `T` for each of `T`, `T...`, `mut<T>` and `opt<T>`.
std::string_view item_type(std::string_view input);

/// `T` for each of `T`, `T&` and `const T&`.
std::string_view value_type(std::string_view output);

/// The word `mut` or `opt` of an input, or nothing.
std::string_view form_word(std::string_view input);

/// "Host" for both "Host" and "HostPlacement".
std::string_view short_placement(std::string_view placement);

/// "axis: usize, index: usize = 0"
std::string attribute_text(const std::optional<attribute_list>& attributes);

/// Whether calls that give every attribute of one list also fit the other.
bool same_attributes(const attribute_list& a, const attribute_list& b);

/// The rows in groups with the same `key(row)`. Groups and rows keep their order.
template <class Key>
std::vector<std::vector<const row_entry*>> grouped(const row_list& rows, Key key) {
  std::unordered_map<decltype(key(rows.front())), std::size_t> numbers;
  std::vector<std::vector<const row_entry*>> groups;
  for (const row_entry& one : rows) {
    const std::size_t number = numbers.try_emplace(key(one), groups.size()).first->second;
    if (number == groups.size()) groups.emplace_back();
    groups[number].push_back(&one);
  }
  return groups;
}

inline std::vector<std::vector<const row_entry*>> grouped_by_op(const row_list& rows) {
  return grouped(rows, [](const row_entry& one) { return one.op.get(); });
}

/// Gathers the rows of one or more files, and finds where they repeat or contradict each other.
class table_builder {
 public:
  fault_list faults;
  std::vector<std::string> warnings;

  void warn(const place& at, std::initializer_list<detail::piece> cause) {
    warnings.push_back(join({at.text(), ": warning: ", join(cause)}));
  }

  /// The one entry for this op, with whatever `given` adds to it.
  std::shared_ptr<const op_entry> merge(const op_entry& given);
  /// An op whose attributes nobody gives then has none, instead of unknown ones.
  void lists_attributes() { lists_attributes_ = true; }
  void add(row_entry added) { rows_.push_back(std::move(added)); }
  /// Counts the rows of a line with variables against the limit, before they are made.
  void make_room(std::size_t rows, const place& at);
  [[nodiscard]] row_list finish(expansion how = expansion::whole);

 private:
  void find_duplicates();

  row_list rows_;
  std::unordered_map<std::string, std::shared_ptr<op_entry>> ops_;

  std::size_t family_rows_ = 0;
  bool lists_attributes_ = false;
};

}  // namespace kerntab::cli
