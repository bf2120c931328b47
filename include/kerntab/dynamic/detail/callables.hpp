#pragma once

/// The rows of callables, whose state the registry holds.

#include <cstddef>
#include <kerntab/dynamic/detail/unboxing.hpp>
#include <kerntab/session/eager.hpp>
#include <memory>
#include <span>
#include <type_traits>

namespace kerntab::detail {

struct callable {};

template <class Function, class... Leading>
struct invocable_after {
  template <class... X>
  static constexpr bool inputs = std::is_invocable_v<Function&, Leading..., X...>;
};

/// The one row of a callable. `Thunk` has its `call`, its `signature` and what it `takes`.
template <class Thunk, class Placement, class Signature>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr row_record record_of_callable = {
    Thunk::call,
    nullptr,
    &record_of<Placement>,
    Thunk::signature::types,
    &text_of<row<Placement, Signature, kind::runtime, callable>>,
    &Thunk::signature::extras,
    Thunk::signature::template taken<typename Thunk::takes>};

/// `Kernel` is called as a table's kernel is.
template <class Session, class Op, class Placement, class Signature, class Kernel,
          class Attributes = attribute_list_t<Op>>
struct kernel_thunk;

template <class Session, class Op, class Placement, class Output, class... Inputs, class Kernel,
          class... A>
struct kernel_thunk<Session, Op, Placement, Output(Inputs...), Kernel, mp::mp_list<A...>> {
  using signature = boxed_signature_t<Output, Inputs...>;
  using takes = invocable_after<Kernel, Session&, const Placement&, const typename A::type&...>;
  using checked = eager_runner<Op, row<Placement, Output(Inputs...), kind::runtime, Kernel>>;
  static_assert(sizeof(first_error<typename checked::template verify_error<Session>>) != 0);

  static void call(void* context, [[maybe_unused]] const void* op, const void* placement,
                   const box_ref* inputs, void* out, const boxed_row& boxed) {
    const stateful_context& given = *static_cast<stateful_context*>(context);
    const auto with_state = [&]<class... X>(Session& session, const Placement& where,
                                            const typename A::type&... attributes,
                                            X&&... values) -> Output {
      return eager_runner<Op, row<Placement, Output(Inputs...), kind::runtime, callable>>::run(
          *static_cast<Kernel*>(given.state), session, where, attributes...,
          std::forward<X>(values)...);
    };
    signature::template call<takes>(out, boxed, inputs, with_state,
                                    static_cast<Session&>(*given.session),
                                    *static_cast<const Placement*>(placement),
                                    typename A::getter{}(*static_cast<const Op*>(op))...);
  }

  KERNTAB_DETAIL_PER_LIBRARY static const table_record& record() {
    static constexpr table_record table = {
        &op_record_of<Op>, &session_record_of<Session>, &origin_of<void>,
        &record_of_callable<kernel_thunk, Placement, Output(Inputs...)>, 1};
    return table;
  }
};

// The result and then the parameters of a callable that has one signature. Boost.CallableTraits
// would add a tenth to the cost of including dynamic.hpp.
template <class... T>
using plain_types = mp::mp_list<std::remove_cvref_t<T>...>;
template <class R, class... X>
plain_types<R, X...> parts_of_call(R (*)(X...));
template <class R, class C, class... X>
plain_types<R, X...> parts_of_call(R (C::*)(X...));
template <class R, class C, class... X>
plain_types<R, X...> parts_of_call(R (C::*)(X...) const);
template <class R, class C, class... X>
plain_types<R, X...> parts_of_call(R (C::*)(X...) &);
template <class R, class C, class... X>
plain_types<R, X...> parts_of_call(R (C::*)(X...) const&);
template <class Function>
auto parts_of_call(const Function&) -> decltype(detail::parts_of_call(&Function::operator()));

template <class Function>
using call_parts_t = decltype(detail::parts_of_call(std::declval<Function>()));

/// `Function` is called as `function(placement, inputs...)`, and its one signature gives the types.
template <class Function, class Parts = call_parts_t<Function>>
struct function_thunk;

template <class Function, class Output, class Placement, class... Inputs>
struct function_thunk<Function, mp::mp_list<Output, Placement, Inputs...>> {
  using signature = boxed_signature_t<Output, Inputs...>;
  using takes = invocable_after<Function, const Placement&>;

  static void call(void* context, const void* /*op*/, const void* placement, const box_ref* inputs,
                   void* out, const boxed_row& boxed) {
    Function& function = *static_cast<Function*>(static_cast<stateful_context*>(context)->state);
    signature::template call<takes>(out, boxed, inputs, function,
                                    *static_cast<const Placement*>(placement));
  }

  KERNTAB_DETAIL_PER_LIBRARY static const table_record& record() {
    static constexpr table_record table = {
        nullptr, &session_record_of<session_base>, &origin_of<void>,
        &record_of_callable<function_thunk, Placement, Output(Inputs...)>, 1};
    return table;
  }
};

/// `Creator` is called as `creator(attributes, input types)`, and returns such a function.
template <class Creator>
struct creator_thunk {
  using function = mp::mp_first<call_parts_t<Creator>>;

  static std::shared_ptr<void> create(void* creator, box_ref attributes,
                                      std::span<const type_id> inputs) {
    using wanted = mp::mp_second<call_parts_t<Creator>>;
    return std::make_shared<function>(
        (*static_cast<Creator*>(creator))(attributes.get<wanted>(), inputs));
  }
};

}  // namespace kerntab::detail
