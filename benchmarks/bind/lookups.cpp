// Binding by name among 100 ops, and a bound call beside `dispatch` with a kernel that does nearly
// nothing.

#include <kerntab/bind.hpp>
#include <vector>

#include "support/measure.hpp"

namespace bench::lookups {

template <int N>
struct View {
  long number;
};
using Views = kerntab::types<View<0>, View<1>, View<2>, View<3>, View<4>, View<5>, View<6>, View<7>,
                             View<8>, View<9>, View<10>>;
constexpr std::size_t dtypes = 11;

struct Column {
  std::size_t dtype;
  long number;
};

}  // namespace bench::lookups

template <>
struct kerntab::alternatives<bench::lookups::Column> {
  using list = bench::lookups::Views;
  static std::size_t index(const bench::lookups::Column& x) { return x.dtype; }
  template <class V>
  static V get(const bench::lookups::Column& x) {
    return {x.number};
  }
};

namespace bench::lookups {

struct Cpu {};
KERNTAB_OP(Add, plus);
KERNTAB_OP(Less, less);

template <int A, int B>
long weighted(auto& /*session*/, Cpu, View<A> a, View<B> b) {
  return a.number * (A + 1) + b.number + B;
}
struct first {
  long operator()(auto& /*session*/, Cpu, View<0> x) const { return x.number; }
};

KERNTAB_FAMILY(AddRows, Add, ((A, Views), (B, Views)), (Cpu, (A, B)->long, runtime, weighted));
KERNTAB_FAMILY(LessRows, Less, ((A, Views)), (Cpu, (A, A)->long, runtime, weighted));

template <std::size_t N>
struct Other {};
template <std::size_t... N>
kerntab::registry<
    AddRows, LessRows,
    kerntab::table<Other<N>, kerntab::row<Cpu, long(View<0>), kerntab::kind::runtime, first>>...>
    with_others(std::index_sequence<N...>);
struct Kernels : decltype(with_others(std::make_index_sequence<98>{})){};
using Session = kerntab::eager_session<Kernels>;
using Functions = kerntab::functions<Session, Column, long>;

struct planned_call {
  std::array<Column, 2> batch;
  Functions::function bound;
};

// As in an engine, a caller knows nothing of the op.
[[gnu::noinline]] long add_by_dispatch(Session& session, const Column& a, const Column& b) {
  return kerntab::dispatch(plus, session, Cpu{}, a, b);
}

void measure_calls(benchmark::State& state, auto call) {
  std::vector<planned_call> all;
  for (std::size_t a = 0; a != dtypes; ++a) {
    for (std::size_t b = 0; b != dtypes; ++b)
      all.push_back({{{{a, 3}, {b, 4}}}, Functions::bind("Add", Cpu{}, {a, b})});
  }
  Session session;
  measure(
      state,
      [&] {
        long sum = 0;
        for (const planned_call& one : all) sum += call(session, one);
        return sum;
      },
      std::identity{});
  state.counters["calls"] = static_cast<double>(all.size());
}

void measure_binding(benchmark::State& state, std::string_view name,
                     const Functions::options& options) {
  measure(
      state, [&] { return Functions::bind(name, Cpu{}, {3, 7}, options); },
      [](const auto& bound) { return bound.inputs()[1]; });
}

[[maybe_unused]] const bool added = [] {
  add("bind, a call", "bound", [](benchmark::State& state) {
    measure_calls(state, [](Session& session, const planned_call& one) {
      return one.bound(session, one.batch);
    });
  });
  add("bind, a call", "dispatch", [](benchmark::State& state) {
    measure_calls(state, [](Session& session, const planned_call& one) {
      return add_by_dispatch(session, one.batch[0], one.batch[1]);
    });
  });
  add("bind, among 100 ops", "by name",
      [](benchmark::State& state) { measure_binding(state, "Add", {}); });
  add("bind, among 100 ops", "with casts", [](benchmark::State& state) {
    measure_binding(state, "Less", {.cast_cost = [](std::size_t from, std::size_t to) {
                      return from < to ? std::optional(static_cast<int>(to - from)) : std::nullopt;
                    }});
  });
  return true;
}();

}  // namespace bench::lookups
