#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <kerntab/files/detail/utf8.hpp>
#include <kerntab/math.hpp>
#include <map>
#include <memory_resource>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>
#include "program/graph.hpp"
#include "program/names.hpp"
#include "program/signature_reader.hpp"

namespace kerntab::detail {

struct decode_fields {
  std::optional<std::uint32_t> fractional_precision;
  using kerntab_fields =
      fields<field<"fractional_precision", &decode_fields::fractional_precision>>;
};
template <class = void>
name_tag<FixedpointDecode> kerntab_name(std::type_identity<decode_fields>);

/// The text of an Input on a host, which may also say what an Expect does.
struct input_fields {
  std::string arg_name;
  std::optional<double> bound;
  std::optional<std::vector<std::size_t>> shape;
  using kerntab_fields =
      fields<field<"arg_name", &input_fields::arg_name>, field<"bound", &input_fields::bound>,
             field<"shape", &input_fields::shape>>;
};
template <class = void>
name_tag<Input> kerntab_name(std::type_identity<input_fields>);

/// Reads a program a line at a time. It goes on after a bad line, so that one run reports them all.
class program_reader {
 public:
  program_reader(const vocabulary& words, std::string file)
      : words_(&words), known_(words.rows()), program_{std::move(file)} {}

  program read(std::string_view text) && {
    text = as_utf8<program_error>(text, converted_, program_.file);
    reserve(text);
    const bool lone_cr_ends_line = text.find('\n') == text.npos;  // A string may hold one.
    while (!text.empty()) read_line(take_line(text, lone_cr_ends_line));
    for (const edge& one : edges_) connect(one);
    if (!faults_.empty()) report();
    name_source names;
    for (const operation& step : program_.ops) {
      if (step.name.starts_with("given")) names.avoid(step.name);
    }
    for (const std::size_t at : unnamed_) program_.ops[at].name = names.after("given");
    return std::move(program_);
  }

 private:
  static constexpr std::size_t unreadable = SIZE_MAX;
  static constexpr dtype position_type{dtype_kind::uint64};
  static constexpr std::size_t most_faults = 1000;

  /// An op and a kind of placement that have a row for some signature.
  struct form {
    const op_codec* op;
    const placement_codec* placement;
  };

  /// Programs repeat a few signatures, so each is read, and each form of it checked, only once.
  struct seen_signature : declared_signature {
    std::vector<form> forms{};
  };

  struct edge {
    std::size_t consumer;
    std::string_view producer;
    const declared_type* declared;
    text_position position;
  };

  /// An op for each line, but within the length of a short one, so that blank ones claim little.
  void reserve(std::string_view text) {
    std::size_t ops = 1;
    for (std::size_t at = text.find('\n'); at != text.npos && ops < text.size() / 64; ++ops)
      at = text.find('\n', at + 1);
    program_.ops.reserve(ops);
    names_.reserve(ops);
    edges_.reserve(2 * ops);
  }

  [[nodiscard]] text_position position_of(const char* at) const {
    return {line_number_, static_cast<std::uint32_t>(at - line_start_ + 1)};
  }

  void fault(text_position at, std::string_view cause) {
    faults_.emplace(at.line, located(program_.file, at, cause));
    if (faults_.size() == most_faults) report();
  }

  [[noreturn]] void report() {
    std::string message;
    for (const auto& [line, text] : faults_)
      message.append(message.empty() ? "" : "\n").append(text);
    if (faults_.size() == most_faults)
      message += join({"\n", program_.file, ": stopped after ", most_faults, " errors"});
    throw program_error(message);
  }

  void read_line(std::string_view line) {
    ++line_number_;
    line_start_ = line.data();
    cursor in(line);
    if (in.at_end()) return;
    try {
      read_op(in);
    } catch (const syntax_error& failure) {
      fault(position_of(failure.at), failure.what());
    }
  }

  /// Values check themselves as they are made; this gives such an error its place.
  template <class Read>
  static box placed_at(const char* start, Read read) {
    try {
      return read();
    } catch (const syntax_error&) {
      throw;
    } catch (const error& failure) {
      throw syntax_error(start, failure.what());
    }
  }

  void read_op(cursor& in) {
    const std::string_view name = line_syntax::read_name(in);
    const auto [named, fresh] = names_.try_emplace(name, unreadable);
    if (!fresh) {
      const std::size_t first = named->second;
      cursor::fail_at(
          &name.front(),
          {quote(name), " is already defined",
           first == unreadable ? "" : join({" on line ", program_.ops[first].position.line})});
    }
    seen_signature* seen = nullptr;
    line_.read(in, [&](cursor& text) { seen = &read_signature(text); });
    seen_signature& signature = *seen;
    const auto& [op, attribute_text, inputs, inputs_start, placement] = line_;
    if (!signature.variadic && inputs.size() != signature.inputs.size()) {
      cursor::fail_at(inputs_start, {"the signature has ", signature.inputs.size(), " inputs, but ",
                                     inputs.size(), " are given"});
    }
    const form found = find_form(op, signature, placement);
    cursor attributes(attribute_text);
    const auto fraction = take_decoded_fraction(*found.op, attributes);
    const char* const attributes_start = attributes.here();
    std::string plain_text;
    const std::optional<Expect> stated =
        take_expected(found, signature.output.elements.has_value(), attributes, plain_text);
    operation step{std::string(name),
                   placed_at(attributes_start,
                             [&] { return found.op->read(attributes, signature.output.elements); }),
                   placed_at(&placement.front(), [&] { return found.placement->read(in); }),
                   {},
                   signature.output.type,
                   signature.output.elements,
                   signature.variadic,
                   position_of(&op.front()),
                   found.op,
                   found.placement,
                   fraction};
    if (!in.at_end()) in.expected("the end of the line");
    tell_precision(step);
    step.inputs.reserve(inputs.size());
    for (std::size_t i = 0; i != inputs.size(); ++i) {
      edges_.push_back({program_.ops.size(), inputs[i],
                        &signature.inputs[signature.variadic ? 0 : i],
                        position_of(&inputs[i].front())});
    }
    if (stated) follow_with(step, *stated, op);
    cast_position(step, op);
    named->second = program_.ops.size();
    program_.ops.push_back(std::move(step));
  }

  /// moose repeats in FixedpointDecode the precision that its input knows. Our op has no attribute.
  static std::optional<std::uint32_t> take_decoded_fraction(const op_codec& op,
                                                            cursor& attributes) {
    if (op.type != type_of<FixedpointDecode>) return std::nullopt;
    return fields_text<decode_fields>::read(attributes).fractional_precision;
  }

  /// Leaves `attributes` with the Input's own, as `plain_text`.
  static std::optional<Expect> take_expected(const form& found, bool has_dtype, cursor& attributes,
                                             std::string& plain_text) {
    if ((found.op->type != type_of<Input> && found.op->type != type_of<InputTensor>) ||
        found.placement->type != type_of<HostPlacement>)
      return std::nullopt;
    const char* const start = attributes.here();
    const input_fields given = fields_text<input_fields>::read(attributes);
    if (found.op->type == type_of<InputTensor> && !has_dtype)
      cursor::fail_at(start, {"Input needs its output's element type, as in Tensor<Float64>"});
    fields_text<Input>::write(plain_text, {given.arg_name});
    attributes = cursor(plain_text);
    if (!given.bound && !given.shape) return std::nullopt;
    return Expect{given.bound, given.shape};
  }

  /// Adds `step` with no name, and makes it an op on that one's result.
  template <class Op>
  void follow_with(operation& step, const Op& next, std::string_view at) {
    const op_codec* codec = nullptr;
    placed_at(&at.front(), [&] {
      codec = words_->find(type_name<Op>, step.placement.type(), {&step.output, 1}, step.output).op;
      return box();
    });
    unnamed_.push_back(program_.ops.size());
    program_.ops.push_back(step);
    step.op = next;
    step.op_text = codec;
    step.inputs = {unnamed_.back()};
  }

  /// pymoose writes that Argmax gives its operand's type, so the position is cast to that.
  void cast_position(operation& step, std::string_view at) {
    const auto written = step.output_dtype.value_or(position_type);
    if (!is_one_of<math::Argmax>(step) || written == position_type) return;
    follow_with(step, CastTo{written}, at);
    program_.ops.back().output_dtype = position_type;
  }

  static void tell_precision(operation& step) {
    const auto* const told = step.op.get_if<math::Decrypt>();
    if (told != nullptr && step.output_dtype && !told->integral_precision &&
        !told->fractional_precision)
      step.op = math::Decrypt{step.output_dtype->bits.integral, step.output_dtype->bits.fractional};
  }

  void connect(const edge& one) {
    const auto found = names_.find(one.producer);
    if (found == names_.end())
      return fault(one.position, join({"no op is called ", quote(one.producer)}));
    if (found->second == unreadable) return;  // Its own line has the error.
    const operation& producer = program_.ops[found->second];
    if (const declared_type actual{producer.output, producer.output_dtype};
        !actual.agrees_with(*one.declared)) {
      fault(one.position, join({quote(one.producer), " is a ", actual.text(),
                                ", but the signature says ", one.declared->text()}));
    }
    program_.ops[one.consumer].inputs.push_back(found->second);
  }

  seen_signature& read_signature(cursor& in) {
    // It usually ends at the first " (" after its arrow. When it does not, this only misses.
    const std::string_view rest = in.rest();
    const std::string_view guess = rest.substr(0, rest.find(" (", rest.find('>')));
    if (const auto found = seen_.find(guess); found != seen_.end()) {
      in = cursor(rest.substr(guess.size()));
      return found->second;
    }
    declared_signature signature = words_->signatures().read(in);
    const std::string_view exact = trim({&rest.front(), in.here()});
    if (const auto found = seen_.find(exact); found != seen_.end()) return found->second;
    return seen_[signature_texts_.emplace_back(exact)] = {std::move(signature)};
  }

  [[nodiscard]] bool has_op(std::string_view name) const {
    return std::any_of(known_.begin(), known_.end(),
                       [&](const known_row& one) { return one.op->name == name; });
  }

  form find_form(std::string_view op, seen_signature& signature, std::string_view placement) {
    for (const form& one : signature.forms) {
      if (one.op->name == op && one.placement->name == placement) return one;
    }
    const placement_codec* const kind = find_placement(placement);
    const op_codec* codec = op == "Send"      ? &op_codec_of<Send>
                            : op == "Receive" ? &op_codec_of<Receive>
                                              : nullptr;
    for (const op_codec* rowless : {&op_codec_of<TuplePart>, &op_codec_of<NoOperand>}) {
      if (op == rowless->name && !has_op(op)) codec = rowless;
    }
    if (codec == nullptr) {
      std::vector<type_id> types;
      for (std::size_t i = 0; i != line_.inputs.size(); ++i)
        types.push_back(signature.inputs[signature.variadic ? 0 : i].type);
      try {
        codec = words_->find(op, kind->type, types, signature.output.type).op;
      } catch (const dispatch_error& miss) {
        cursor::fail_at(&op.front(),
                        {has_op(op) ? "" : join({"unknown op ", quote(op), ": "}), miss.what()});
      }
    }
    // Whether a variadic signature has a row also depends on the number of inputs.
    return signature.variadic ? form{codec, kind} : signature.forms.emplace_back(form{codec, kind});
  }

  [[nodiscard]] const placement_codec* find_placement(std::string_view name) const {
    for (const known_row& one : known_) {
      if (one.placement->name == name) return one.placement;
    }
    cursor::fail_at(&name.front(), {"unknown placement ", quote(name)});
  }

  const vocabulary* words_;
  std::span<const known_row> known_;
  program program_;
  std::string converted_;
  std::deque<std::string> signature_texts_;
  std::unordered_map<std::string_view, seen_signature> seen_;
  std::pmr::monotonic_buffer_resource name_memory_;
  std::pmr::unordered_map<std::string_view, std::size_t> names_{&name_memory_};
  std::vector<edge> edges_;
  std::vector<std::size_t> unnamed_;
  line_syntax line_;
  std::multimap<std::uint32_t, std::string> faults_;  ///< By line.
  std::uint32_t line_number_ = 0;
  const char* line_start_ = nullptr;
};

}  // namespace kerntab::detail
