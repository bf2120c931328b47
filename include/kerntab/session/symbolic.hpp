#pragma once

#include <any>
#include <cstddef>
#include <kerntab/session/detail/hooks.hpp>
#include <kerntab/session/detail/link.hpp>
#include <kerntab/session/detail/stamps.hpp>
#include <kerntab/session/detail/symbolic_input.hpp>
#include <kerntab/session/session.hpp>
#include <kerntab/session/symbolic_value.hpp>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/detail/fit.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/row_info.hpp>
#include <span>
#include <utility>
#include <vector>

namespace kerntab {
namespace detail {

/// How a symbolic session's inputs reach a row, here or in a shard.
struct symbolic_linking {
  template <class Input>
  using type = const typename symbolic_input<Input>::held&;
  template <class Op, class Row, class... X>
  using misuse = choose<changes_an_input<typename Row::inputs>,
                        row_error<symbolic_session_cannot_change_mut_input, Op, Row>, void>;

  template <class Input, class X>
  static decltype(auto) pass(const X& argument) {
    static_assert(
        symbolic_input<Input>::template takes<X>,
        "kerntab: a symbolic session takes only its own values; make one with input.as<T>(...)");
    if constexpr (__is_same(const X&, type<Input>)) {
      return argument;
    } else {
      return symbolic_input<Input>::hold(argument);
    }
  }
  template <class Takes, class... Inputs>
  static constexpr std::uint64_t taken() {
    return 0;
  }
};

/// The inputs of an op that is recorded. Rows that have the same inputs share this code.
template <class... Inputs>
[[gnu::noinline]] std::vector<handle> handles_of(
    const stamp_book& stamps, kind row_kind,
    const typename symbolic_input<Inputs>::held&... inputs) {
  std::vector<handle> handles;
  if (!(... && symbolic_input<Inputs>::add_handles(inputs, handles))) {
    fail({"this ", to_string(row_kind),
          " row can neither run on these inputs nor be recorded, because not all of them are "
          "handles"});
  }
  stamps.require_own(handles);
  return handles;
}

/// Bit i is set when input i is opened for the kernel.
using opening = unsigned long long;
inline constexpr opening never_runs = ~opening{0};

template <opening Opened, class Input, std::size_t Position>
using opened_input = typename symbolic_input<Input>::template given<has_bit(Opened, Position)>;

/// Decides, by the row's kind, between running its kernel and recording its op.
template <class Op, class Row, class P = typename Row::placement,
          class Attributes = attributes_t<Op>, class Inputs = typename Row::inputs,
          class Positions = std::make_index_sequence<mp::mp_size<Inputs>::value>>
struct symbolic_runner;

template <class Op, class Row, class P, class... Attributes, class... Inputs, std::size_t... I>
struct symbolic_runner<Op, Row, P, mp::mp_list<Attributes...>, mp::mp_list<Inputs...>,
                       std::index_sequence<I...>> {
  using output = std::remove_cvref_t<typename Row::output>;
  static constexpr bool changes_input = (is_mut<Inputs> || ...);
  static constexpr opening openable =
      (opening{0} | ... | (opening{symbolic_input<Inputs>::can_open} << I));
  static constexpr opening every_input = (opening{1} << sizeof...(I)) - 1;

  /// The first way of opening inputs, from none upwards, that the kernel accepts.
  template <class Session, opening Opened>
  static constexpr opening first_fit() {
    if constexpr (kernel_accepts<Row, Session&, const P&, const Attributes&...,
                                 opened_input<Opened, Inputs, I>...>) {
      return Opened;
    } else if constexpr (Opened == openable) {
      return never_runs;
    } else {
      return first_fit<Session, (Opened - openable) & openable>();  // The next subset.
    }
  }

  template <class Session>
  static constexpr opening chosen_opening() {
    if constexpr (Row::kind == kind::hybrid) {
      return first_fit<Session, 0>();
    } else if constexpr (Row::kind == kind::concrete) {
      return openable == every_input ? every_input : never_runs;
    } else {
      return Row::kind == kind::transparent ? 0 : never_runs;
    }
  }

  template <class Session>
  static auto find_row_error() {
    if constexpr (changes_input) {         // NOLINT(bugprone-branch-clone): it must not go on.
      return static_cast<void*>(nullptr);  // The row is still good for other sessions.
    } else if constexpr (constexpr opening opened = chosen_opening<Session>();
                         opened == never_runs) {
      return static_cast<void*>(nullptr);
    } else {
      return static_cast<
          kernel_error_t<Op, Row, symbolic<output>, opened_t<output>, Session, const P&,
                         const Attributes&..., opened_input<opened, Inputs, I>...>*>(nullptr);
    }
  }

  /// What `verify` finds wrong with the row, or void.
  template <class Session>
  using verify_error = std::remove_pointer_t<decltype(find_row_error<Session>())>;

  /// The error for a call, or void.
  template <class Session, class... X>
  using call_error =
      choose<changes_input, row_error<symbolic_session_cannot_change_mut_input, Op, Row>,
             verify_error<Session>>;

  template <class Session, class... X>
  static constexpr bool is_noexcept() {
    return false;
  }

  using step = symbolic_runner;

  template <class Session, class... X>
  static symbolic<output> run(step /*nothing*/, Session& session, const P& placement,
                              const Attributes&... attributes, const X&... inputs) {
    using call = with_hook<Session, symbolic<output>, Op, Row, symbolic_runner,
                           const Attributes&..., const typename symbolic_input<Inputs>::held&...>;
#ifdef __cpp_exceptions
    try {
#endif
      [[maybe_unused]] const auto scope = session.template kerntab_enter<Op, Row>(placement);
      return call{}(session, placement, attributes..., symbolic_linking::pass<Inputs>(inputs)...);
#ifdef __cpp_exceptions
    } catch (error& failure) {
      name_call(failure, type_name<Op>, placement, text_of<Row>);
      throw;
    }
#endif
  }

  /// Runs the kernel, or records the op.
  template <class Session>
  symbolic<output> operator()(Session& session, const P& placement, const Attributes&... attributes,
                              const typename symbolic_input<Inputs>::held&... inputs) const {
    if constexpr ((is_guarded<Inputs> || ...)) (check_use<Inputs>(inputs, placement), ...);
    constexpr opening opened = chosen_opening<Session>();
    if constexpr (opened != never_runs) {
      if ((... && (!has_bit(opened, I) || symbolic_input<Inputs>::is_structure(inputs)))) {
        return typename Row::kernel{}(
            session, placement, attributes...,
            static_cast<opened_input<opened, Inputs, I>>(
                symbolic_input<Inputs>::template give<has_bit(opened, I)>(inputs))...);
      }
    }
    return {session.kerntab_stamps.stamped(session.template record<Op, Row>(
                Op{attributes...}, placement,
                handles_of<Inputs...>(session.kerntab_stamps, Row::kind, inputs...))),
            placement};
  }
};

/// How `op` and `verify` reach the rows of a symbolic session.
template <class State, bool Linked>
class symbolic_calls : public State {
 public:
  using State::State;

  template <class T>
  using value = symbolic<T>;
  template <class Output>
  using kerntab_result = symbolic<std::remove_cvref_t<Output>>;
  using kerntab_linking = symbolic_linking;
  template <class Op, class Row>
  using runner = runner_for<Linked, symbolic_runner<Op, Row>, kerntab_linking, Op, Row>;
  template <class Session, class Placement>
  static constexpr bool calls_directly = false;
  template <class Session>
  static constexpr bool kerntab_has_hook = may_have_hook<Session>;

  /// Its result lives while the row runs, outside the session's `around_call`.
  template <class Op, class Row>
  static int kerntab_enter(const auto& /*placement*/) {
    return 0;
  }

  stamp_book kerntab_stamps;
};

}  // namespace detail

/// An op that a symbolic session recorded.
struct recorded_op {
  const row_info* row = nullptr;
  std::any attributes;  ///< The op's struct.
  std::any placement;
  std::vector<handle> inputs;  ///< `handle::absent()` for an optional one that was not given.
};

/// Lowers calls through the tables, and records the ops that remain. A derived session may hide
/// `record` with its own.
template <kernel_set Kernels>
class symbolic_session
    : public detail::symbolic_calls<detail::session_for<Kernels>, detail::is_linked<Kernels>> {
 public:
  using symbolic_session::symbolic_calls::symbolic_calls;

  using kernels = Kernels;

  /// The ops so far, in order. A `handle` is a position in this list.
  [[nodiscard]] std::span<const recorded_op> recorded() const { return recorded_; }

  template <class Op, class Row>
  handle record(Op attributes, const auto& placement, std::vector<handle> inputs) {
    recorded_.push_back({&detail::names_of_row<table<Op>, Row>.info, std::move(attributes),
                         placement, std::move(inputs)});
    return {recorded_.size() - 1};
  }

 private:
  std::vector<recorded_op> recorded_;
};

}  // namespace kerntab
