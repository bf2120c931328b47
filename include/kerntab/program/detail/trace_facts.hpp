#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <kerntab/program/detail/packed_program.hpp>
#include <kerntab/session/symbolic_value.hpp>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace kerntab::detail {

/// A trace, and what protocols can learn from it. See "tests in secret" and "the last rounding".
class trace_facts {
 public:
  using three_handles = std::array<handle, 3>;

  struct secret_test {
    ReplicatedPlacement placement;
    unsigned width;  ///< Of the ring in which no number may be negative; 0 for a count of faults.
    three_handles terms;
    std::size_t call;
  };

  /// The tests of one placement that a value depends on.
  struct test_group {
    ReplicatedPlacement placement;
    std::vector<std::size_t> all{};
    box joined{};                      ///< The bit of some of them, if those were joined before.
    std::vector<secret_test> tests{};  ///< The others.
  };

  /// Terms of what the last roundings took off a value, times 2^dropped.
  struct rounding_rest {
    three_handles terms;
    unsigned dropped;
    unsigned bits;
  };

  trace_facts();
  trace_facts(const trace_facts& other);
  trace_facts& operator=(const trace_facts& other);
  ~trace_facts();

  void note_test(const ReplicatedPlacement& placement, unsigned width, const three_handles& terms);
  [[nodiscard]] std::vector<test_group> tests_behind(std::span<const handle> values);
  void note_joined(const test_group& group, box passed);

  void note_rounding(const three_handles& result, const three_handles& terms, unsigned dropped);
  /// Records the ops that work it out. Empty if no rounding reaches the value by sums and views.
  std::optional<rounding_rest> left_by_rounding(const three_handles& shares);
  /// Where to keep that value once it is mended, since several roles may be shown it.
  box& rounded_exactly(const three_handles& shares);

  /// From what owners have stated, and from constants.
  std::optional<extents> known_shape(handle value);
  [[nodiscard]] std::optional<ndarray<double>> known_numbers(handle floats) const;
  [[nodiscard]] std::optional<double> known_size(handle floats) const;
  /// Whether it follows from the program and from shapes alone.
  [[nodiscard]] bool is_public(handle value) const;

 protected:
  struct op_note {
    std::uint32_t call : 30;  ///< The outermost call that it was recorded in, from 1 up.
    bool is_linear : 1;  ///< It is a part of a sum or a view of secrets, and of no other protocol.
    bool in_reveal : 1;
  };

  /// The op of a handle, which may have been made by hand.
  [[nodiscard]] op_view op_at(std::size_t id) const;
  op_number keep_kind(op_kind kind);
  op_number add(op_parts parts, std::span<const op_number> inputs);
  /// These add an op that no row has recorded.
  template <class Op>
  op_number add_new(const Op& op, op_number placement, const placement_codec* placement_text,
                    std::initializer_list<op_number> inputs, type_id output);
  template <class Op>
  op_number add_beside(op_number neighbour, const Op& op, std::initializer_list<op_number> inputs,
                       type_id output);

  packed_program traced_;
  op_note now_{0, false, false};

 private:
  using three_ids = std::array<std::size_t, 3>;
  class rounding_replay;

  static three_ids ids_of(const three_handles& values);
  template <class Visit>
  void for_each_behind(std::span<const handle> values, Visit visit) const;
  /// A position in `learnt::test_sets`.
  using test_set = std::uint32_t;
  test_set union_of(test_set some, test_set more);
  void extend_tests_behind(std::size_t count);

  struct learnt;
  std::unique_ptr<learnt> learnt_;
};

}  // namespace kerntab::detail
