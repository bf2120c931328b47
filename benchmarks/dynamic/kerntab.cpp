#include <kerntab/dynamic/jump_table.hpp>
#include <kerntab/dynamic/open_registry.hpp>

#include "dynamic/cases.hpp"

namespace bench::boxed {

using namespace kerntab;

struct Bump {};
struct bump {
  long operator()(auto& /*session*/, const auto& placement, const auto& x) const {
    return kernel(placement, x);
  }
};

template <std::size_t... Row>
table<Bump, row<place_of<Row>, long(value_of<Row>), kind::runtime, bump>...> make_rows(
    std::index_sequence<Row...>);
struct Rows : decltype(make_rows(std::make_index_sequence<row_count>{})){};
using Session = eager_session<Rows>;

struct operands {
  box placement;
  box value;
  std::optional<boxed_kernel> resolved{};
};

std::vector<operands> boxed_operands() {
  std::vector<operands> all;
  each_row([&](auto row) { all.push_back({place_of<row>{}, value_of<row>{}}); });
  return all;
}

const open_registry& shared_registry() {
  static const open_registry kernels = [] {
    open_registry made;
    made.install<Rows>({.arch = "cpu"}).keep();
    return made;
  }();
  return kernels;
}

[[gnu::noinline]] void look_up_and_call(benchmark::State& state, const search_scope& scope) {
  Session session;
  const box op = Bump{};
  const open_registry& kernels = shared_registry();
  measure_calls(state, false, boxed_operands(), [&](const operands& x) {
    const std::span inputs(&x.value.view(), 1);
    const std::optional<boxed_kernel> kernel = kernels.find(op.type(), x.placement, inputs, scope);
    if (!kernel) std::abort();
    const box result = (*kernel)(session, op, x.placement, inputs);
    return result.get<long>();
  });
}

[[maybe_unused]] const bool added = [] {
  add_lookups("kerntab", [](benchmark::State& state, bool shuffled) {
    Session session;
    measure_calls(state, shuffled, boxed_operands(), [&](const operands& x) {
      return jump_table_of<Session>.as<long>(session, Bump{}, x.placement, x.value);
    });
  });
  add_lookups("kerntab, result boxed", [](benchmark::State& state, bool shuffled) {
    Session session;
    measure_calls(state, shuffled, boxed_operands(), [&](const operands& x) {
      return jump_table_of<Session>(session, Bump{}, x.placement, x.value).get<long>();
    });
  });
  add_threaded("open registry", "kerntab",
               [](benchmark::State& state) { look_up_and_call(state, {}); });
  add_threaded("open registry, scoped", "kerntab", [](benchmark::State& state) {
    const std::string provider = "default", arch = "cpu";
    look_up_and_call(state, {provider, arch});
  });
  add_threaded("open registry, resolve", "kerntab", [](benchmark::State& state) {
    Session session;
    const box op = Bump{};
    const std::string provider = "default", arch = "cpu";
    const open_registry& kernels = shared_registry();
    measure_calls(state, false, boxed_operands(), [&](const operands& x) {
      const box result = kernels.resolve(op.type(), {x.placement.type(), {x.value.type()}},
                                         {provider, arch})(session, op, x.placement, x.value);
      return result.get<long>();
    });
  });
  add_threaded("resolved call", "kerntab", [](benchmark::State& state) {
    Session session;
    const box op = Bump{};
    std::vector<operands> all = boxed_operands();
    for (operands& x : all)
      x.resolved = shared_registry().resolve(op.type(), {x.placement.type(), {x.value.type()}});
    measure_calls(state, false, all, [&](const operands& x) {
      const box result = (*x.resolved)(session, op, x.placement, x.value);
      return result.get<long>();
    });
  });
  return true;
}();

}  // namespace bench::boxed
