#pragma once

/// The rows of one op as a Python function.

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <kerntab/dynamic/boxed_kernel.hpp>
#include <kerntab/python/detail/signatures.hpp>
#include <kerntab/python/python_options.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#pragma GCC visibility push(hidden)

namespace kerntab::detail {

/// The arguments of a call, less its session.
struct python_call {
  std::span<PyObject* const> positional;  ///< The placement, and then the inputs.
  std::span<PyObject* const> keywords;
  PyObject* const* keyword_values;
};

/// What a call's arguments become for one row: the placement, the inputs and the attributes.
struct loaded_call {
  explicit loaded_call(std::size_t count) : kept(count), values(count) {}

  boost::container::small_vector<box, 6> kept;
  boost::container::small_vector<box_ref, 6> values;
  box attributes;  ///< The op's struct.
};

/// The keyword that picks among rows that differ only in output.
inline constexpr const char* output_keyword = "output_type";

class python_row {
 public:
  python_row(boxed_kernel found, const python_converters& converters, const python_options& options)
      : kernel(std::move(found)) {
    const boxed_row& row = kernel.row();
    const auto converter_of = [&](type_id type) { return &converters.at(type.key()); };
    operands_.push_back(converter_of(row.placement));
    for (const type_id& input : row.inputs)
      operands_.push_back(
          converter_of(&input == &row.inputs.back() && is_variadic() ? row.repeated : input));
    if (row.output != type_id()) output_ = converter_of(row.output);
    for (const attribute_record& one : row.op_struct->attributes) {
      // Interned, as the keywords of a call are, so that comparing addresses nearly always does.
      attributes_.push_back({py::reinterpret_steal<py::object>(
                                 PyUnicode_InternFromString(std::string(one.name).c_str())),
                             converter_of(one.type), &one});
    }
    releases_gil = options.releases_gil && options.releases_gil(kernel.info());
  }

  boxed_kernel kernel;
  bool releases_gil = false;

  [[nodiscard]] bool is_variadic() const { return kernel.row().repeated != type_id(); }
  [[nodiscard]] bool gives_view() const { return output_ != nullptr && output_->is_view; }
  [[nodiscard]] std::size_t attribute_count() const { return attributes_.size(); }

  /// Optional inputs may be left off the end.
  [[nodiscard]] std::size_t operand_count(const python_call& call) const {
    return is_variadic() ? call.positional.size() : operands_.size();
  }

  /// Whether the Python types of the arguments alone decide if the row takes them.
  [[nodiscard]] bool takes_only_classes() const {
    return std::all_of(operands_.begin(), operands_.end(),
                       [](const python_converter* one) { return one->bound_class != nullptr; });
  }

  bool load_operands(const python_call& call, fidelity worst, loaded_call& out) const {
    const std::size_t given = call.positional.size();
    if (is_variadic() ? given + 1 < operands_.size() : given > operands_.size()) return false;
    const std::span<const input_form> forms = kernel.row().forms;
    for (std::size_t i = 0; i != operand_count(call); ++i) {
      const bool is_optional = i != 0 && i <= forms.size() && forms[i - 1] == input_form::optional;
      if (is_optional && (i >= given || call.positional[i] == Py_None)) continue;
      const python_converter& converter = *operands_[std::min(i, operands_.size() - 1)];
      if (i >= given || !converter.load(call.positional[i], worst, out.kept[i], out.values[i]))
        return false;
    }
    return true;
  }

  /// Why the keywords do not suit the row, or nothing. An output that is not the one named is " ".
  std::string load_attributes(const python_call& call, loaded_call& out) const {
    const std::size_t first = operand_count(call);
    for (std::size_t k = 0; k != call.keywords.size(); ++k) {
      const py::handle value = call.keyword_values[k];
      const std::size_t at = position_of_attribute(call.keywords[k]);
      if (at != attributes_.size()) {
        if (attributes_[at].converter->load(value, fidelity::rounded, out.kept[first + at],
                                            out.values[first + at]))
          continue;
        return join({"the attribute ", attributes_[at].record->name, " is a ",
                     attributes_[at].record->type.name(), ", which cannot hold this ",
                     python_type_name(value)});
      }
      if (PyUnicode_CompareWithASCIIString(call.keywords[k], output_keyword) != 0)
        return no_such_attribute(*kernel.row().op_struct, std::string(py::repr(call.keywords[k])));
      if (!gives(value)) return " ";
    }
    for (std::size_t at = 0; at != attributes_.size(); ++at) {
      if (out.values[first + at].type() != type_id()) continue;
      const attribute_record& left_out = *attributes_[at].record;
      out.kept[first + at] = left_out.make_default();
      if (!out.kept[first + at].has_value())
        return join({kernel.info().op, " needs the keyword argument ", left_out.name});
      out.values[first + at] = std::move(out.kept[first + at]);
    }
    return {};
  }

  /// A reference to an argument is that very object.
  py::object result_of(box&& result, const python_call& call, const loaded_call& loaded) const {
    if (output_ == nullptr) return py::none();
    for (std::size_t i = 0; result.is_reference() && i != call.positional.size(); ++i) {
      if (loaded.values[i].data() == result.view().data() &&
          loaded.values[i].type() == result.type())
        return py::reinterpret_borrow<py::object>(call.positional[i]);
    }
    return output_->cast(std::move(result));
  }

 private:
  struct named_attribute {
    py::object name;
    const python_converter* converter;
    const attribute_record* record;
  };

  [[nodiscard]] std::size_t position_of_attribute(PyObject* keyword) const {
    for (const bool by_text : {false, true}) {
      for (std::size_t at = 0; at != attributes_.size(); ++at) {
        PyObject* const name = attributes_[at].name.ptr();
        if (by_text ? PyUnicode_Compare(name, keyword) == 0 : name == keyword) return at;
      }
    }
    return attributes_.size();
  }

  /// `wanted` is a bound class, or the name of a type.
  [[nodiscard]] bool gives(py::handle wanted) const {
    if (py::isinstance<py::str>(wanted)) {
      const auto name = wanted.cast<std::string>();
      return name == kernel.info().output || name == kernel.row().output.name();
    }
    return output_ != nullptr && output_->bound_class != nullptr &&
           py::detail::get_type_handle(*output_->bound_class, false).is(wanted);
  }

  std::vector<const python_converter*> operands_;
  std::vector<named_attribute> attributes_;
  const python_converter* output_ = nullptr;
};

/// The arguments get the C++ types of the first row that takes them as they are, or else as the
/// same numbers in another type, or else with floats rounded. From there it is any run-time call.
class python_op {
 public:
  void add(python_row row) {
    by_classes_ = by_classes_ && row.takes_only_classes();
    gives_views_ = gives_views_ || row.gives_view();
    most_values_ = std::max(most_values_, row.kernel.row().inputs.size() + row.attribute_count());
    rows_.push_back(std::move(row));
  }

  [[nodiscard]] const std::vector<python_row>& rows() const { return rows_; }
  [[nodiscard]] bool gives_views() const { return gives_views_; }
  [[nodiscard]] loaded_call room_for(const python_call& call) const {
    return loaded_call(call.positional.size() + most_values_ + 1);
  }

  const python_row& choose(const python_call& call, loaded_call& out) {
    std::uint64_t key = 0;
    for (PyObject* const one : call.positional)
      key = scramble(key + reinterpret_cast<std::uintptr_t>(Py_TYPE(one)));
    if (const auto known = chosen_.find(key); known != chosen_.end()) {
      if (known->second->load_operands(call, fidelity::same, out) &&
          known->second->load_attributes(call, out).empty())
        return *known->second;
    }
    std::string why;
    for (const fidelity worst : {fidelity::same, fidelity::same_number, fidelity::rounded}) {
      for (const python_row& row : rows_) {
        if (!takes(row, call, worst, out, why)) continue;
        bool has_rivals = false;
        const python_row& best = best_like(row, call, out, has_rivals);
        if (!has_rivals && by_classes_ && worst == fidelity::same &&
            chosen_.size() < most_remembered)
          chosen_[key] = &best;
        return best;
      }
    }
    throw py::type_error(why.empty() ? miss(call, false) : why);
  }

 private:
  static constexpr std::size_t most_remembered = 4096;

  static bool takes(const python_row& row, const python_call& call, fidelity worst,
                    loaded_call& out, std::string& why) {
    std::fill(out.values.begin(), out.values.end(), box_ref());
    if (!row.load_operands(call, worst, out)) return false;
    const std::string complaint = row.load_attributes(call, out);
    if (why.empty() && complaint != " ") why = complaint;
    return complaint.empty();
  }

  /// The best of the rows that take the C++ types which `first` gave to the arguments in `out`.
  const python_row& best_like(const python_row& first, const python_call& call, loaded_call& out,
                              bool& has_rivals) const {
    best_row<const python_row*> choice;
    boost::container::small_vector<type_id, 6> types;
    for (std::size_t i = 1; i != call.positional.size(); ++i) types.push_back(out.values[i].type());
    std::string ignored;
    for (const python_row& other : rows_) {
      const boxed_row& rival = other.kernel.row();
      types.resize(std::max(call.positional.size(), other.operand_count(call)) - 1);
      const ranking its =
          rival.rank_for<type_id>(first.kernel.row().placement, {types.data(), types.size()});
      if (its.takes && &other != &first) {
        has_rivals = true;
        loaded_call scratch = room_for(call);
        if (!takes(other, call, fidelity::rounded, scratch, ignored)) continue;
        if (rival.op != first.kernel.row().op)
          throw py::type_error(
              join({"two ops are called ", rival.info().op, ", and both take these arguments"}));
      }
      choice.offer(&other, its);
    }
    if (!choice.has_winner()) throw py::type_error(miss(call, true));
    const python_row* const best = choice.row();
    if (best != &first) takes(*best, call, fidelity::rounded, out, ignored);
    return *best;
  }

  [[gnu::cold]] std::string miss(const python_call& call, bool ambiguous) const {
    std::vector<std::string> types;
    types.reserve(call.positional.size());
    for (PyObject* const one : call.positional) types.push_back(python_type_name(one));
    const call_names names{
        std::string(rows_[0].kernel.info().op), types[0], {types.begin() + 1, types.end()}};
    nearest_rows nearest(names.view());
    for (const python_row& row : rows_) offer_row(nearest, row.kernel.row());
    return ambiguous ? nearest.message(join({"pass ", output_keyword, " to choose a row for "}))
                     : nearest.message();
  }

  std::vector<python_row> rows_;
  std::size_t most_values_ = 0;
  bool by_classes_ = true;
  bool gives_views_ = false;
  std::unordered_map<std::uint64_t, const python_row*> chosen_;  ///< By the types of the arguments.
};

}  // namespace kerntab::detail

#pragma GCC visibility pop
