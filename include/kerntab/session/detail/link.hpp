#pragma once

/// Note: how a row is linked.
///
/// A linked row is an ordinary function, which is a friend of two class templates. Callers
/// instantiate the one that declares it, and a single shard the one that defines it. A function
/// template would not do: wherever its body is visible, each use compiles it again.

#include <cstddef>
#include <cstdint>
#include <kerntab/session/session.hpp>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/support/detail/visibility.hpp>
#include <kerntab/table/detail/arguments.hpp>
#include <kerntab/table/detail/fit.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/may_borrow.hpp>
#include <kerntab/table/op.hpp>
#include <kerntab/table/placement.hpp>
#include <type_traits>
#include <utility>

// A DLL exports its rows by this. Elsewhere g++ heeds no visibility on a friend, so the build does
// it.
#if defined(_WIN32) && defined(KERNTAB_EXPORT_ROWS)
#define KERNTAB_DETAIL_ROW_EXPORT KERNTAB_DETAIL_EXPORT
#else
#define KERNTAB_DETAIL_ROW_EXPORT
#endif

namespace kerntab::detail {

template <class Kernels>
concept is_linked = requires { typename Kernels::kerntab_linked; };

/// With a destructor, a value is returned in memory at every level of processor.
template <class T>
struct in_memory {
  T value;
  ~in_memory() {}  // NOLINT(modernize-use-equals-default)
};
template <class T>
using linked_result = choose<may_be_wide_vector<T>, in_memory<T>, T>;

#ifdef __NVCC__
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1301
#endif
#ifndef __clang__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif

/// A base of `Key`, through which a call finds the function. The linker shows its name when no
/// shard has it.
template <class Key, class Output, class... Parameters>
struct link_to {
  friend KERNTAB_DETAIL_ROW_EXPORT linked_result<Output> compiled_by_kerntab_add_kernels(
      Key, Parameters...);
};

#ifndef __clang__
#pragma GCC diagnostic pop
#endif
#ifdef __NVCC__
#pragma nv_diagnostic pop
#endif

/// Defines that function as `Body::compiled`. It is emitted if the same file also names it.
template <class Key, class Body, class Output, class... Parameters>
struct link_target {
  [[gnu::used, gnu::noinline]] friend KERNTAB_DETAIL_ROW_EXPORT linked_result<Output>
  compiled_by_kerntab_add_kernels(Key /*key*/, Parameters... arguments) {
    if constexpr (may_be_wide_vector<Output>) {
      return {Body::compiled(static_cast<Parameters>(arguments)...)};
    } else {
      return Body::compiled(static_cast<Parameters>(arguments)...);
    }
  }
};

/// Stands in for the bits that say which inputs were temporaries, where that cannot matter.
struct no_temporaries {
  constexpr no_temporaries(std::uint64_t /*bits*/) {}
  constexpr operator std::uint64_t() const { return 0; }
};

template <class T>
concept travels_in_register =
    std::is_scalar_v<T> || (std::is_empty_v<T> && std::is_trivially_copy_constructible_v<T>);

/// The parameter for a `const T&`. It stays a reference when the result might point to it.
template <class Parameter, class Signature>
struct linked_parameter {
  using type = Parameter;
};
template <travels_in_register T, class Output, class... Inputs>
  requires(std::is_empty_v<T> && std::is_class_v<Output>) || (!row_may_borrow<Output, Inputs...>())
struct linked_parameter<const T&, Output(Inputs...)> {
  using type = T;
};

template <class Session, class Op, class Placement, class Signature,
          class Attributes = attributes_t<Op>>
struct link_for;
template <class Session, class Op, class Placement, class Output, class... Inputs,
          class... Attributes>
struct link_for<Session, Op, Placement, Output(Inputs...), mp::mp_list<Attributes...>> {
  template <class Parameter>
  using parameter = typename linked_parameter<Parameter, Output(Inputs...)>::type;
  /// A kernel that takes a number over cannot tell it from a copy, unless its output points to it.
  static constexpr bool copies_will_do = requires {
    requires(std::is_trivially_copy_constructible_v<Inputs> && ...);
    requires !row_may_borrow<Output, Inputs...>();
  };
  using temporaries = choose<copies_will_do || !__is_same(result_t<Session, Output>, Output),
                             no_temporaries, std::uint64_t>;

  template <class Key>
  using type =
      link_to<Key, result_t<Session, Output>, Session&, parameter<const Placement&>,
              parameter<const Attributes&>...,
              parameter<typename Session::kerntab_linking::template type<Inputs>>..., temporaries>;
};

/// The key of a row's function.
template <class Session, class Op, class Placement, class Signature>
struct linked_row
    : link_for<Session, Op, Placement,
               Signature>::template type<linked_row<Session, Op, Placement, Signature>> {};

/// An input as the kernel gets it. See `take_over`.
template <class Input, bool Taken, class Signature>
struct linked_input {
  template <class Given>
  [[gnu::always_inline]] static Given& get(Given& input, bool /*is_temporary*/) {
    return input;
  }
};
template <class Input, class Output, class... Inputs>
struct linked_input<Input, true, Output(Inputs...)> {
  static constexpr bool may_copy =
      std::is_copy_constructible_v<Input> && !row_may_borrow<Output, Inputs...>();
  static Input&& get(const Input& input, bool is_temporary, std::optional<Input>&& copy = {}) {
    return take_over<may_copy>(input, is_temporary, copy);
  }
};

/// `Runner` runs the row inside the shard, and `Linking` says how a session's inputs get there.
template <class Runner, class Linking, class Op, class Row, class P = typename Row::placement,
          class Attributes = attributes_t<Op>, class Inputs = typename Row::inputs,
          class Positions = std::make_index_sequence<mp::mp_size<Inputs>::value>>
struct linked_runner;
template <class Runner, class Linking, class Op, class Row, class P, class... Attributes,
          class... Inputs, std::size_t... I>
struct linked_runner<Runner, Linking, Op, Row, P, mp::mp_list<Attributes...>,
                     mp::mp_list<Inputs...>, std::index_sequence<I...>> {
  template <class Session>
  using key = linked_row<compiled_as_t<Session>, Op, P, typename Row::signature>;

  struct step {};

  /// The kernel is checked where it is compiled.
  template <class Session, class... X>
  using call_error = typename Linking::template misuse<Op, Row, X...>;
  template <class Session>
  using verify_error = typename Runner::template verify_error<Session>;

  template <class Session, class... X>
  static constexpr bool is_noexcept() {
    return false;
  }

  template <class Session, class... X>
  [[gnu::always_inline]] static result_t<Session, typename Row::output> run(
      step /*nothing*/, Session& session, const P& placement, const Attributes&... attributes,
      X&&... inputs) {
    if constexpr (tuned_placement<P>) enter_level<P, X...>();
    constexpr auto temporaries =
        (std::uint64_t{0} | ... | (std::uint64_t{__is_same(X, Inputs)} << I));
    if constexpr (may_be_wide_vector<result_t<Session, typename Row::output>>) {
      return compiled_by_kerntab_add_kernels(
                 key<Session>{}, session, placement, attributes...,
                 Linking::template pass<Inputs>(static_cast<X&&>(inputs))..., temporaries)
          .value;
    } else {
      return compiled_by_kerntab_add_kernels(
          key<Session>{}, session, placement, attributes...,
          Linking::template pass<Inputs>(static_cast<X&&>(inputs))..., temporaries);
    }
  }

  template <class Session>
  [[gnu::always_inline]] static result_t<Session, typename Row::output> compiled(
      Session& session, const P& placement, const Attributes&... attributes,
      typename Linking::template type<Inputs>... inputs,
      [[maybe_unused]] std::uint64_t temporaries) {
    [[maybe_unused]] constexpr std::uint64_t taken =
        Linking::template taken<accepts_after<Row, Session&, const P&, const Attributes&...>,
                                Inputs...>();
    using error = typename Runner::template call_error<
        Session, choose<has_bit(taken, I), Inputs, decltype(inputs)>...>;
    if constexpr (std::is_void_v<error>) {
      return Runner::run(typename Runner::step{}, session, placement, attributes...,
                         linked_input<Inputs, has_bit(taken, I), typename Row::signature>::get(
                             inputs, has_bit(temporaries, I))...);
    } else {
      static_assert(sizeof(error) == 0);
      __builtin_unreachable();
    }
  }
};

template <bool Linked, class Runner, class Linking, class Op, class Row>
using runner_for = choose<Linked, linked_runner<Runner, Linking, Op, Row>, Runner>;

}  // namespace kerntab::detail
