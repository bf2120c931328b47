#pragma once

#include <kerntab/session/detail/hooks.hpp>
#include <kerntab/session/detail/link.hpp>
#include <kerntab/session/session.hpp>
#include <kerntab/table/detail/arguments.hpp>
#include <kerntab/table/detail/fit.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/placement.hpp>
#include <kerntab/table/registry.hpp>
#include <utility>

namespace kerntab {
namespace detail {

template <class Inputs, class... X>
inline constexpr bool may_change = true;
template <class... Inputs, class... X>
  requires((is_mut<Inputs> && !__is_same(X, operand_t<Inputs>&)) || ...)
inline constexpr bool may_change<mp::mp_list<Inputs...>, X...> = false;

/// How an eager session's inputs reach a kernel that was compiled elsewhere.
struct eager_linking {
  template <class Input>
  using type = borrowed_t<Input>;
  template <class Op, class Row, class... X>
  using misuse = choose<may_change<typename Row::inputs, X...>, void,
                        row_error<mut_input_needs_non_const_lvalue, Op, Row>>;

  template <class Input, class X>
  [[gnu::always_inline]] static kernel_argument_t<Input, X> pass(X&& argument) {
    return to_kernel_argument<Input>(static_cast<X&&>(argument));
  }
  template <class Takes, class... Inputs>
  static constexpr std::uint64_t taken() {
    return taken_inputs<Takes, Inputs...>(std::index_sequence_for<Inputs...>{});
  }
};

/// Runs a row that needs more than a plain call: a `mut`, `opt` or `vec` input, a hook, or an
/// instruction set.
template <class Op, class Row, class P = typename Row::placement,
          class Attributes = attributes_t<Op>, class Inputs = typename Row::inputs>
struct eager_runner;

template <class Op, class Row, class P, class... Attributes, class... Inputs>
struct eager_runner<Op, Row, P, mp::mp_list<Attributes...>, mp::mp_list<Inputs...>> {
  using output = typename Row::output;
  using step =
      choose<tuned_placement<P>, tuned_kernel<typename Row::kernel, P>, typename Row::kernel>;

  /// The error for a call with the forwarded arguments `X...`, or void.
  template <class Session, class... X>
  using call_error = choose<!may_change<mp::mp_list<Inputs...>, X...>,
                            row_error<mut_input_needs_non_const_lvalue, Op, Row>,
                            kernel_error_t<Op, Row, output, output, Session, const P&,
                                           const Attributes&..., kernel_argument_t<Inputs, X>...>>;

  template <class Session, class... X>
  static constexpr bool is_noexcept() {
    return !may_have_hook<Session> && !tuned_placement<P> && requires {
      requires noexcept(static_cast<output>(std::declval<typename Row::kernel&>()(
          std::declval<Session&>(), std::declval<const P&>(), std::declval<const Attributes&>()...,
          std::declval<kernel_argument_t<Inputs, X>>()...)));
    };
  }

  template <class Session>
  static constexpr bool suits_devices = !may_have_hook<Session> && !tuned_placement<P> &&
                                        !(is_vec<Inputs> || ...) && !(is_opt<Inputs> || ...);

  /// `kernel` is the row's `step`, or else an object with state that takes its place.
  KERNTAB_DETAIL_ANY_CALLEE
  template <class Kernel, class Session, class... X>
  [[gnu::always_inline]] KERNTAB_DETAIL_ANYWHERE static constexpr output run(
      Kernel&& kernel, Session& session, const P& placement, const Attributes&... attributes,
      X&&... inputs) {
    using call = with_hook<Session, output, Op, Row, Kernel&, const Attributes&...,
                           kernel_argument_t<Inputs, X>...>;
    if constexpr ((is_guarded<Inputs> || ...))
      (check_use<Inputs>(to_kernel_argument<Inputs>(inputs), placement), ...);
#if defined(__cpp_exceptions) && !defined(__CUDA_ARCH__)
    if constexpr (described_placement<P>) {
      // On the stack, where it costs the call fewer instructions than a saved register would.
      const P* volatile kept = __builtin_addressof(placement);
      try {
        return call(kernel)(session, placement, attributes...,
                            to_kernel_argument<Inputs>(static_cast<X&&>(inputs))...);
      } catch (error& failure) {
        name_call(failure, type_name<Op>, *kept, text_of<Row>);
        throw;
      }
    } else  // NOLINT(readability-else-after-return): otherwise the kernel is compiled twice.
#endif
      return call(kernel)(session, placement, attributes...,
                          to_kernel_argument<Inputs>(static_cast<X&&>(inputs))...);
  }

  /// What `verify` finds wrong with the row, or void.
  template <class Session>
  using verify_error = call_error<Session, best_argument_t<Inputs>...>;
};

/// How `op` and `verify` reach the rows of an eager session.
template <class State, bool Linked>
class eager_calls : public State {
 public:
  using State::State;

  template <class T>
  using value = T;
  template <class Output>
  using kerntab_result = Output;
  using kerntab_linking = eager_linking;
  template <class Op, class Row>
  using runner = runner_for<Linked, eager_runner<Op, Row>, kerntab_linking, Op, Row>;
  /// Whether nothing but a hook need stand between a call and a kernel that fits its row.
  template <class Session, class Placement>
  static constexpr bool calls_directly =
      !Linked && !described_placement<Placement> && !tuned_placement<Placement>
#ifdef __CUDACC__  // The runner is what refuses a hook in device code.
      && !may_have_hook<Session>
#endif
      ;
  template <class Session>
  static constexpr bool kerntab_has_hook = may_have_hook<Session>;
  template <class Session, class Output, class Op, class Row, class Kernel, class... Arguments>
  using kerntab_around = with_hook<Session, Output, Op, Row, Kernel, Arguments...>;
};

/// A library whose compiled rows serve several registries specialises it, to give their sessions
/// one base.
template <class Kernels>
struct eager_base {
  using type = eager_calls<session_for<Kernels>, is_linked<Kernels>>;
};

}  // namespace detail

/// Runs each kernel at once, in this process. Derive from it to add state, or an `around_call`:
/// kernels receive the derived type.
template <kernel_set Kernels>
class eager_session : public detail::eager_base<Kernels>::type {
 public:
  using detail::eager_base<Kernels>::type::type;

  using kernels = Kernels;
  // Not for callers.
  using kerntab_self = eager_session;
  using kerntab_bare = eager_session;
};

}  // namespace kerntab
