// The Add of examples/engine. Its kernel checks the lengths and the nulls, and allocates the
// output.

#include "bind/cases.hpp"
#include "kernels.hpp"

namespace bench::planned {
namespace {

using namespace engine;

std::vector<Column> operands(std::size_t size) {
  Array<Int32> x(size, 0);
  std::ranges::copy(counting(size), x.items());
  return {x, x};
}

std::uint64_t sum_of(const Column& x) {
  return checksum(std::span(static_cast<const std::int32_t*>(x.values.get()), x.size));
}

[[maybe_unused]] const bool added = [] {
  add_sums("kerntab, bound", [](benchmark::State& state, std::size_t size) {
    const auto batch = operands(size);
    const auto bound = Functions::bind("Add", kerntab::cpu::best(), {Id::int32, Id::int32});
    measure(state, [&] { return bound(Session{}, batch); }, sum_of);
  });
  add_sums("kerntab, by name", [](benchmark::State& state, std::size_t size) {
    const auto batch = operands(size);
    measure(
        state,
        [&] {
          return Functions::bind("Add", kerntab::cpu::best(), {batch[0].type.id, batch[1].type.id})(
              Session{}, batch);
        },
        sum_of);
  });
  return true;
}();

}  // namespace
}  // namespace bench::planned
