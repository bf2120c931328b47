#pragma once

#include <cstddef>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/program/detail/trace_facts.hpp>
#include <kerntab/program/detail/tuples.hpp>
#include <kerntab/program/detail/vocabulary.hpp>
#include <kerntab/program/program.hpp>
#include <kerntab/session/symbolic.hpp>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace kerntab {
namespace detail {

template <class Op, class Placement, class Signature>
inline constexpr bool reveals_shares = false;
template <class Output, class T>
inline constexpr bool reveals_shares<Reveal, HostPlacement, Output(Replicated<T>)> = true;
template <class Output, class T>
inline constexpr bool reveals_shares<Reveal, HostPlacement, Output(Additive<T>)> = true;

/// A row on secret numbers says whether the ops inside it are linear in those. Any other is only a
/// step of the row around it.
template <class Op, class Row>
constexpr std::optional<bool> linearity_of() {
  if constexpr (std::is_same_v<typename Row::placement, ReplicatedPlacement> &&
                (can_hold<Fixed64Tensor, typename Row::output> ||
                 can_hold<Fixed128Tensor, typename Row::output>)) {
    return sums_elements<Op>;
  } else {
    return std::nullopt;
  }
}

template <class Inputs>
inline constexpr bool is_one_vec = false;
template <class T>
inline constexpr bool is_one_vec<mp::mp_list<vec<T>>> = true;

/// The members that a `tracing_session` adds.
class program_recorder : public trace_facts {
 public:
  /// The ops so far, named `op_0`, `op_1` and so on. A `handle` is a position in it. Each call
  /// brings it up to date, so two threads must not call it at once.
  [[nodiscard]] const program& traced() const&;
  [[nodiscard]] program traced() &&;

  /// Whom a secret has been revealed to, once for each time.
  [[nodiscard]] const std::vector<HostPlacement>& reveals() const { return reveals_; }

  // What kernels and the lowering pass call.

  void note_reveal(const HostPlacement& receiver);
  handle append_transfer(const op_view& step, handle input);
  [[nodiscard]] const packed_program& packed() const& { return traced_; }
  [[nodiscard]] packed_program packed() &&;

  template <class Op, class Row>
  [[gnu::always_inline]] handle record(const Op& op, const auto& placement,
                                       const std::vector<handle>& inputs) {
    using result = std::remove_cvref_t<typename Row::output>;
    static constexpr recorded_row row = {
        {type_of<result>, &op_codec_of<Op>, &placement_codec_of<typename Row::placement>,
         is_one_vec<typename Row::inputs>},
        parts_of<result>::list};
    return record_kept(row, traced_.keep(op), traced_.keep(placement), inputs);
  }

  std::map<std::string, handle> kerntab_keys;  ///< By the roles that hold each.

  /// A row as it starts, and how many are running around it.
  struct logged_call {
    const std::string_view* op;
    const row_text* row;
    std::size_t depth;
  };
  std::vector<logged_call>* kerntab_log = nullptr;  ///< Null while nobody is watching.

 protected:
  /// Lives while a row runs. A Reveal of shares is noted whatever its kernel is, and once, though
  /// the kernel may call `note_reveal` as well.
  class running_row {
   public:
    running_row(program_recorder& recorder, const std::string_view* op, const row_text& row,
                const HostPlacement* receiver, std::optional<bool> is_linear);
    running_row(const running_row&) = delete;
    running_row& operator=(const running_row&) = delete;
    ~running_row();

   private:
    program_recorder* recorder_;
    const HostPlacement* receiver_;
    op_note outer_;
    std::size_t noted_;
    int errors_;
  };

 private:
  struct recorded_row {
    op_kind kind;
    std::span<const part_record> parts;
  };

  handle record_kept(const recorded_row& row, op_number op, op_number placement,
                     const std::vector<handle>& inputs);
  op_number position_of(handle value);

  mutable program unpacked_;  ///< As much of the trace as has been asked for.
  std::vector<HostPlacement> reveals_;
  tuple_index tuples_;
  std::map<std::pair<std::size_t, std::uint64_t>, op_number> parts_;
  std::size_t depth_ = 0;
  std::uint32_t calls_ = 0;
};

template <class State, bool Linked>
class tracer : public symbolic_calls<State, Linked>, public program_recorder {
 public:
  using tracer::symbolic_calls::symbolic_calls;

  template <class Op, class Row>
  [[gnu::always_inline]] running_row kerntab_enter(const auto& placement) {
    if constexpr (reveals_shares<Op, typename Row::placement, typename Row::signature>) {
      return {*this, names_of<Op>, text_of<Row>, &placement, std::nullopt};
    } else {
      return {*this, names_of<Op>, text_of<Row>, nullptr, linearity_of<Op, Row>()};
    }
  }
};

/// See "the library's sessions".
class library_tracer : public tracer<library_state, true> {
 public:
  using tracer::tracer;

  using kernels = library_rows;
  using kerntab_compiled_as = library_tracer;
};

template <class Kernels>
using tracer_for = choose<ready_compiled<Kernels>, library_tracer,
                          tracer<session_for<Kernels>, is_linked<Kernels>>>;

}  // namespace detail

/// A symbolic session that records a `program`, already lowered. `traced()` gives it, and
/// `reveals()` whom it shows a secret to.
template <kernel_set Kernels>
class tracing_session : public detail::tracer_for<Kernels> {
  using base = detail::tracer_for<Kernels>;

 public:
  using base::base;

  using kernels = Kernels;
  using kerntab_self = tracing_session;  // Not for callers.
};

}  // namespace kerntab
