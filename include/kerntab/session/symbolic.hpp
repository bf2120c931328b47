#pragma once

#include <any>
#include <cstddef>
#include <kerntab/session/detail/row_log.hpp>
#include <kerntab/session/session.hpp>
#include <kerntab/session/symbolic_value.hpp>
#include <kerntab/table/detail/fit.hpp>
#include <kerntab/table/detail/message.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/row_info.hpp>
#include <span>
#include <utility>
#include <vector>

namespace kerntab {
namespace detail {

/// One input of a row, as a symbolic session holds it and as it gives it to a kernel.
template <class Input>
struct symbolic_input {
  using held = symbolic<Input>;
  template <bool Open>
  using given = const choose<Open, opened_t<Input>, held>&;
  static constexpr bool can_open = structure<Input>;

  static held hold(held value) { return value; }
  static bool is_structure(const held& value) { return !value.is_handle(); }
  static bool add_handles(const held& value, std::vector<handle>& out) {
    if (value.is_handle()) out.push_back(value.as_handle());
    return value.is_handle();
  }
  template <bool Open>
  static given<Open> give(const held& value) {
    if constexpr (Open) {
      return value.as_structure();
    } else {
      return value;
    }
  }
};

template <class T>
struct symbolic_input<vec<T>> {
  using held = std::vector<symbolic<T>>;
  template <bool Open>
  using given = vec<choose<Open, opened_t<T>, symbolic<T>>>;
  static constexpr bool can_open = structure<T>;

  template <contiguous Items>
  static held hold(const Items& items) {
    return held(std::begin(items), std::end(items));
  }
  static bool is_structure(const held& values) {
    bool all = true;
    for (const auto& value : values) all = all && !value.is_handle();
    return all;
  }
  static bool add_handles(const held& values, std::vector<handle>& out) {
    bool all = true;
    for (const auto& value : values) all = all && symbolic_input<T>::add_handles(value, out);
    return all;
  }
  template <bool Open>
  static auto give(const held& values) {
    std::vector<typename given<Open>::value_type> items;
    items.reserve(values.size());
    for (const auto& value : values) items.push_back(symbolic_input<T>::template give<Open>(value));
    return items;
  }
};

/// Decides, by the row's kind, between running its kernel and recording its op.
template <class Op, class Row, class Attributes = attributes_t<Op>,
          class Inputs = typename Row::inputs,
          class Positions = std::make_index_sequence<mp::mp_size<Inputs>::value>>
struct symbolic_runner;

template <class Op, class Row, class... Attributes, class... Inputs, std::size_t... I>
struct symbolic_runner<Op, Row, mp::mp_list<Attributes...>, mp::mp_list<Inputs...>,
                       std::index_sequence<I...>> {
  using placement_type = typename Row::placement;
  using output = typename Row::output;

  /// Bit i is set when input i is opened for the kernel.
  using mask = unsigned long long;
  static constexpr mask never_runs = ~mask{0};
  static constexpr mask openable = (mask{0} | ... | (mask{symbolic_input<Inputs>::can_open} << I));
  static constexpr mask every_input = (mask{1} << sizeof...(I)) - 1;

  template <mask Opened, std::size_t Position>
  static constexpr bool opens = ((Opened >> Position) & 1U) != 0;

  template <mask Opened, class Input, std::size_t Position>
  using given = typename symbolic_input<Input>::template given<opens<Opened, Position>>;

  /// The first way of opening inputs, from none upwards, that the kernel accepts.
  template <class Session, mask Opened>
  static constexpr mask first_fit() {
    if constexpr (kernel_accepts<Row, Session&, const placement_type&, const Attributes&...,
                                 given<Opened, Inputs, I>...>) {
      return Opened;
    } else if constexpr (Opened == openable) {
      return never_runs;
    } else {
      return first_fit<Session, (Opened - openable) & openable>();  // The next subset.
    }
  }

  template <class Session>
  static constexpr mask opening() {
    if constexpr (Row::kind == kind::hybrid) {
      return first_fit<Session, 0>();
    } else if constexpr (Row::kind == kind::concrete) {
      return openable == every_input ? every_input : never_runs;
    } else {
      return Row::kind == kind::transparent ? 0 : never_runs;
    }
  }

  template <class Session>
  static constexpr bool fits() {
    constexpr mask opened = opening<Session>();
    if constexpr (opened == never_runs) {
      return true;
    } else {
      return require_fit<Op, Row, symbolic<output>, opened_t<output>, Session&,
                         const placement_type&, const Attributes&...,
                         given<opened, Inputs, I>...>();
    }
  }

  template <class Session, class... X>
  static symbolic<output> run(Session& session, const placement_type& placement,
                              const Attributes&... attributes, const X&... inputs) {
    static_assert(
        (... && (is_vec<Inputs> || std::is_convertible_v<X, symbolic<Inputs>>)),
        "kerntab: a symbolic session takes only its own values; make one with input.as<T>(...)");
    const logged_row logged(&session, info_of<table<Op>, Row>);
    try {
      return step(session, placement, attributes..., symbolic_input<Inputs>::hold(inputs)...);
    } catch (error& failure) {
      name_call(failure, type_name<Op>, placement, names_of<Row>.inputs);
      throw;
    }
  }

 private:
  template <class Session>
  static symbolic<output> step(Session& session, const placement_type& placement,
                               const Attributes&... attributes,
                               const typename symbolic_input<Inputs>::held&... inputs) {
    static_assert(fits<Session>());
    constexpr mask opened = opening<Session>();
    if constexpr (opened != never_runs) {
      if ((... && (!opens<opened, I> || symbolic_input<Inputs>::is_structure(inputs)))) {
        return typename Row::kernel{}(
            session, placement, attributes...,
            static_cast<given<opened, Inputs, I>>(
                symbolic_input<Inputs>::template give<opens<opened, I>>(inputs))...);
      }
    }
    std::vector<handle> handles;
    if (!(... && symbolic_input<Inputs>::add_handles(inputs, handles))) {
      fail({"this ", to_string(Row::kind),
            " row can neither run on these inputs nor be recorded, "
            "because not all of them are handles"});
    }
    return {session.template record<Op, Row>(Op{attributes...}, placement, std::move(handles)),
            placement};
  }
};

}  // namespace detail

/// An op that a symbolic session recorded.
struct recorded_op {
  const row_info* row = nullptr;
  std::any attributes;  ///< The op's struct.
  std::any placement;
  std::vector<handle> inputs;
};

/// Lowers calls through the tables, and records the ops that remain. A derived session may hide
/// `record` with its own.
template <kernel_set Kernels>
class symbolic_session : public session_base {
 public:
  using session_base::session_base;

  using kernels = Kernels;
  template <class T>
  using value = symbolic<T>;

  /// The ops so far, in order. A `handle` is a position in this list.
  [[nodiscard]] std::span<const recorded_op> recorded() const { return recorded_; }

  template <class Op, class Row>
  handle record(Op attributes, const typename Row::placement& placement,
                std::vector<handle> inputs) {
    recorded_.push_back(
        {&detail::info_of<table<Op>, Row>, std::move(attributes), placement, std::move(inputs)});
    return {recorded_.size() - 1};
  }

  // How `op` and `verify` reach a row. Not for callers.
  template <class Op, class Row>
  using runner = detail::symbolic_runner<Op, Row>;
  template <class Placement>
  static constexpr bool calls_directly = false;

 private:
  std::vector<recorded_op> recorded_;
};

}  // namespace kerntab
