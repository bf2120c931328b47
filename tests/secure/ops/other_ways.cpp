#include "ops/other_ways.hpp"

#include <functional>

#include "commands/builtin.hpp"
#include "support/values.hpp"

namespace test {
namespace {

using tracer = cli::tracer;

/// Rebuilds a structure as `To`, with `convert(std::type_identity<To's part>{}, part)` for each
/// part.
template <class To, class From, class Convert>
To rebuild(const From& x, Convert convert) {
  const auto like = [&]<class Part>(std::type_identity<const Part&>, const auto& part) {
    return convert(std::type_identity<Part>{}, part);
  };
  if constexpr (requires { x.share(0, 0); }) {
    using part = std::type_identity<decltype(std::declval<To>().share(0, 0))>;
    return {x.placement(), [&](std::size_t party, std::size_t slot) {
              return like(part{}, x.share(party, slot));
            }};
  } else if constexpr (requires { x.copy(0); }) {
    using part = std::type_identity<decltype(std::declval<To>().copy(0))>;
    return {x.placement(), [&](std::size_t party) { return like(part{}, x.copy(party)); }};
  } else if constexpr (requires { x.child(); }) {
    return x.with_child(
        like(std::type_identity<decltype(std::declval<To>().child())>{}, x.child()));
  } else {
    return x.visit([&]<class Inside>(const Inside& inside) -> To {
      using part = mp::mp_at<To, mp::mp_find<From, Inside>>;
      return convert(std::type_identity<part>{}, inside);
    });
  }
}

/// Makes each host part of a value a Constant.
template <class T>
symbolic<T> lift(tracer& session, const T& x) {
  if constexpr (structure<T>) {
    return rebuild<typename symbolic<T>::structure_type>(
        x, [&](auto, const auto& part) { return lift(session, part); });
  } else if constexpr (std::is_same_v<T, HostUnit>) {
    const auto key =
        constant.as<HostString>(session, x.placement(), HostString(x.placement(), "unit"));
    return save(session, x.placement(), key, key);
  } else if constexpr (std::is_same_v<T, math::HostInt64Tensor>) {
    return math::integer_constant.as<T>(session, x.placement(), x);
  } else {
    return constant.as<T>(session, x.placement(), x);
  }
}

/// Gives each host part of a symbolic value the value that its op had in a run of the program.
template <class T>
T settle(const symbolic<T>& x, const std::function<box(handle)>& value_of) {
  if constexpr (structure<T>) {
    return rebuild<T>(x.as_structure(),
                      [&](auto, const auto& part) { return settle(part, value_of); });
  } else {
    return value_of(x.as_handle()).template get<T>();
  }
}

template <class Listed>
using types_in = mp::mp_push_back<mp::mp_transform<detail::operand_t, typename Listed::row::inputs>,
                                  typename Listed::row::output>;
using value_types = mp::mp_fold<mp::mp_transform<types_in, detail::all_rows<builtin>>,
                                mp::mp_list<>, mp::mp_set_union>;

template <class F>
void with_type(type_id type, F f) {
  mp::mp_for_each<mp::mp_transform<std::type_identity, value_types>>(
      [&]<class T>(std::type_identity<T> tag) {
        if (type == type_of<T>) f(tag);
      });
}

template <class Session>
box call_through(const jump_table<Session>& kernels, Session& session, const boxed_call& call) {
  call_types types{call.placement.type(), {}, call.output};
  for (const box& input : call.inputs) types.inputs.push_back(input.type());
  return kernels.resolve(call.op.type(), types)(
      session, call.op, call.placement,
      std::vector<box_ref>(call.inputs.begin(), call.inputs.end()));
}

/// The value of every op, in a run of what the program's text reads back as.
std::vector<box> run_from_text(const program& traced) {
  const program read_back = cli::parse_builtin(to_string(traced));
  CHECK(to_string(read_back) == to_string(traced));
  auto session = row_session();
  std::vector<box> values;
  for (const operation& step : read_back.ops) {
    CHECK(step.placement.type() == type_of<HostPlacement>);
    boxed_call call{step.op, step.placement, {}, step.output};
    for (const std::size_t input : step.inputs) call.inputs.push_back(values.at(input));
    values.push_back(call_through(jump_table_of<cli::runner>, session, call));
  }
  return values;
}

}  // namespace

cli::runner row_session() {
  cli::runner session({.insecure_test_seed = 0});
  session.inputs["x"] = npy_array{npy_type::int8, ndarray<std::int64_t>{1, 0, 1}};
  return session;
}

box call_boxed(const boxed_call& call) {
  auto session = row_session();
  return call_through(jump_table_of<cli::runner>, session, call);
}

box call_traced(const boxed_call& call) {
  tracer session;
  boxed_call lifted{call.op, call.placement, {}, {}};
  for (const box& input : call.inputs) {
    with_type(input.type(), [&]<class T>(std::type_identity<T>) {
      lifted.inputs.emplace_back(lift(session, input.get<T>()));
    });
  }
  box result;
  with_type(call.output, [&]<class T>(std::type_identity<T>) {
    lifted.output = type_of<symbolic<T>>;
    const box traced = call_through(jump_table_of<tracer>, session, lifted);
    const std::vector<box> values = run_from_text(session.traced());
    result = settle(traced.get<symbolic<T>>(), [&](handle op) { return values.at(op.id); });
  });
  return result;
}

}  // namespace test
