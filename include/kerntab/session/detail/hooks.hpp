#pragma once

/// How a session's `around_call` comes between a call and its kernel.

#include <cstddef>
#include <kerntab/session/session.hpp>
#include <kerntab/table/detail/pending_call.hpp>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

/// Calls `before_use` on each operand in an argument, which is as the kernel gets it.
template <class Input>
constexpr void check_use(const auto& argument, const auto& placement) {
  if constexpr (!is_guarded<Input>) {
    return;
  } else if constexpr (is_vec<Input>) {
    for (const auto& item : argument) check_use<operand_t<Input>>(item, placement);
  } else if constexpr (is_opt<Input>) {
    if (argument) check_use<operand_t<Input>>(*argument, placement);
  } else if constexpr (requires { argument.is_handle(); }) {
    if (!argument.is_handle()) argument.as_structure().before_use(placement);
  } else {
    argument.before_use(placement);
  }
}

struct has_hook_name {
  int around_call;
};

/// By name, so that an `around_call` that cannot be called is an error, and is not passed over.
template <class Session>
inline constexpr bool may_have_hook = !requires { &inherit<Session, has_hook_name>::around_call; };
template <class Session>
  requires std::is_final_v<Session>
inline constexpr bool may_have_hook<Session> = true;

/// The `Body` of a pending call whose kernel is run by an object.
template <class Output, class Step, class Held>
struct by_step;

template <class Output, class Step, class Session, class... Slots>
struct by_step<Output, Step, held_arguments<Session, Slots...>>
    : held_arguments<Session, Slots...> {
  Step& kerntab_step;

  [[gnu::always_inline]] constexpr Output operator()() const {
    return kerntab_step(this->kerntab_session,
                        static_cast<typename Slots::type>(this->Slots::kerntab_held)...);
  }
};

/// Called as `Step` is, which it hands to the session's hook.
template <class Output, class Op, class Row, class Step, class... Arguments>
struct hooked {
  Step step;

  template <class Session, class P>
  [[gnu::always_inline]] constexpr Output operator()(Session& session, const P& placement,
                                                     Arguments... arguments) {
    using call_type =
        pending_call<Op (*)(Row*, Output (*)()), by_step<Output, std::remove_reference_t<Step>,
                                                         held_t<Session, const P&, Arguments...>>>;
    call_type call{{{{placement}, {static_cast<Arguments>(arguments)}..., session}, step}};
    if constexpr (requires { session.around_call(std::move(call)); }) {
      static_assert(
          !std::is_reference_v<Output> ||
              std::is_lvalue_reference_v<decltype(session.around_call(std::move(call)))>,
          "kerntab: this row gives a reference, so around_call must return decltype(auto)");
      return session.around_call(static_cast<call_type&&>(call));
    } else {
      static_assert(std::is_final_v<Session>,
                    "kerntab: write the session's hook as a public "
                    "template <class Call> decltype(auto) around_call(Call&& call)");
      static_assert(!std::is_final_v<Session>,
                    "kerntab: a final session needs a public around_call, since one that cannot be "
                    "called cannot be told from none; or leave out `final`");
      return call();
    }
  }
};

template <class Session, class Output, class Op, class Row, class Step, class... Arguments>
using with_hook = choose<may_have_hook<Session>, hooked<Output, Op, Row, Step, Arguments...>, Step>;

}  // namespace kerntab::detail
