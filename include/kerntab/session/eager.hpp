#pragma once

#include <kerntab/session/session.hpp>
#include <kerntab/table/detail/fit.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/registry.hpp>
#include <utility>

namespace kerntab {
namespace detail {

/// What a kernel gets for the input `Input`: a container becomes a `vec`.
template <class Input, class Argument>
using input_t = choose<is_vec<Input>, Input, Argument&&>;

/// Runs a row that needs more than a plain call: a variadic input, a name on its errors, or a
/// diagnostic because the kernel does not fit.
template <class Op, class Row, class Attributes = attributes_t<Op>,
          class Inputs = typename Row::inputs>
struct eager_runner;

template <class Op, class Row, class... Attributes, class... Inputs>
struct eager_runner<Op, Row, mp::mp_list<Attributes...>, mp::mp_list<Inputs...>> {
  using placement_type = typename Row::placement;
  using output = typename Row::output;

  template <class Session, class... Arguments>
  static constexpr bool fits_arguments() {
    return require_fit<Op, Row, output, output, Session&, const placement_type&,
                       const Attributes&..., Arguments...>();
  }

  template <class Session>
  static constexpr bool fits() {
    return fits_arguments<Session, Inputs...>();
  }

  template <class Session, class... X>
  [[gnu::always_inline]] static constexpr output run(Session& session,
                                                     const placement_type& placement,
                                                     const Attributes&... attributes,
                                                     X&&... inputs) {
    static_assert(fits_arguments<Session, input_t<Inputs, X>...>());
#ifdef __cpp_exceptions
    if constexpr (described_placement<placement_type>) {
      // On the stack, where it costs the call fewer instructions than a saved register would.
      const placement_type* volatile kept = &placement;
      try {
        return typename Row::kernel{}(session, placement, attributes...,
                                      static_cast<input_t<Inputs, X>>(inputs)...);
      } catch (error& failure) {
        name_call(failure, type_name<Op>, *kept, names_of<Row>.inputs);
        throw;
      }
    } else
#endif
    {
      return typename Row::kernel{}(session, placement, attributes...,
                                    static_cast<input_t<Inputs, X>>(inputs)...);
    }
  }
};

}  // namespace detail

/// Runs each kernel at once, in this process. Derive from it to add state: kernels receive the
/// derived type.
template <kernel_set Kernels>
class eager_session : public session_base {
 public:
  using session_base::session_base;

  using kernels = Kernels;
  template <class T>
  using value = T;

  // How `op` and `verify` reach a row. Not for callers.
  template <class Op, class Row>
  using runner = detail::eager_runner<Op, Row>;
  template <class Placement>
  static constexpr bool calls_directly = !described_placement<Placement>;
};

}  // namespace kerntab
