#pragma once

/// Note: packed programs.
///
/// Lowering turns one op into hundreds, which differ in little but their inputs. An `operation`
/// owns its name, its attributes and its placement, and takes about 400 bytes. A packed op only
/// refers to them, and takes about 30. So tracing, the passes and running all work on this form,
/// and a `program` is made only for a caller who asks for one.

#include <cstddef>
#include <cstdint>
#include <kerntab/program/detail/identity.hpp>
#include <kerntab/program/detail/paged_vector.hpp>
#include <kerntab/program/program.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace kerntab::detail {

using op_number = std::uint32_t;
inline constexpr op_number no_op = UINT32_MAX;

/// The members of an `operation` that its row decides.
struct op_kind {
  type_id output;
  const op_codec* op_text;
  const placement_codec* placement_text;
  bool variadic = false;
  bool in_reveal = false;
  std::optional<dtype> output_dtype{};
  std::optional<std::uint32_t> input_fraction{};
  bool needs_key = false;  ///< It is a transfer that the networking pass has added.

  friend bool operator==(const op_kind&, const op_kind&) = default;
};

/// Where a packed program keeps each part of one op.
struct op_parts {
  op_number kind;
  op_number op;
  op_number placement;
  op_number origin = 0;  ///< The op that it takes its name and its place in the text from.
};

/// One op of a packed program. Its `inputs` last until another op is added.
struct op_view {
  op_number at;
  const box& op;
  const box& placement;
  const op_kind& kind;
  std::span<const op_number> inputs;
};

/// Ops, each after those that it needs. The one input of a Receive is its Send. What reads them is
/// defined in the library's own packed_ops.hpp, since no user's file needs to compile it.
class packed_program {
 public:
  /// Marks a part that is that of an op of the source.
  static constexpr op_number in_source = op_number{1} << 31U;

  /// Sorts and checks `source`, which must outlive this unless it is an rvalue.
  explicit packed_program(const program& source);
  explicit packed_program(program&& source);
  packed_program() = default;

  [[nodiscard]] op_number size() const { return static_cast<op_number>(nodes_.size()); }
  [[nodiscard]] inline op_view operator[](std::size_t at) const;
  /// An op that is yet to be added.
  [[nodiscard]] inline op_view view(const op_parts& own) const;
  [[nodiscard]] const op_parts& parts(op_number at) const { return nodes_[at].parts; }
  op_parts& parts(op_number at) { return nodes_[at].parts; }

  /// After this, an origin may be one of `other`.
  void share_source(const packed_program& other) { source_ = other.source_; }
  [[nodiscard]] std::string file() const;
  [[nodiscard]] std::string name_of(op_number at) const;
  [[nodiscard]] text_position position_of(op_number at) const;

  /// It has the name of its origin.
  [[nodiscard]] operation unpacked(op_number at) const;
  /// Each op has a name of its own, and each transfer a key.
  [[nodiscard]] program unpacked() const;
  /// Makes the source into this program where it is, which spares a second copy of its ops. The
  /// packed program must not be read afterwards.
  void unpack_over(program& source) const;

  op_number add(const op_parts& parts, std::span<const op_number> inputs);

  // What was kept lately is not kept again.
  op_number keep_kind(const op_kind& kind);
  /// An op's struct or a placement.
  template <class T>
  op_number keep(const T& value) {
    identity_.clear();
    return append_identity(identity_, value) ? keep_by_identity(value) : keep_copy(value);
  }
  /// As `keep`, but it looks for no equal one.
  op_number keep_copy(const box_ref& value);

  /// Makes the program anew, with no more memory than one copy takes. `add_again(at, parts,
  /// inputs)` gets each op, whose inputs are at their new positions, and gives its own or `no_op`.
  template <class AddAgain>
  void rebuild(AddAgain add_again);

  /// Leaves the listed ops, in that order. An input that is not listed is left out.
  void select(std::span<const op_number> order);

 private:
  struct node {
    op_parts parts;
    op_number inputs_end;
  };

  explicit packed_program(std::shared_ptr<const program> source);

  [[nodiscard]] const operation* origin_of(op_number at) const;
  op_number keep_by_identity(const box_ref& value);  ///< Whose bytes are in `identity_`.
  struct kept_lately;
  kept_lately& lately();
  class namer;

  std::shared_ptr<const program> source_;
  paged_vector<node> nodes_;
  paged_vector<op_kind> kinds_;
  paged_vector<box> boxes_;
  std::vector<op_number> inputs_;
  std::string identity_;
  std::shared_ptr<kept_lately> lately_;
};

}  // namespace kerntab::detail
