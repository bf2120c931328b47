#include <kerntab/tensor/ndarray.hpp>

#include "tensor/cases.hpp"

namespace bench {
namespace {

using namespace kerntab;

const auto sum_of = [](const auto& array) { return checksum(array.to_vector()); };

void copy_out(benchmark::State& state, const copy_case& one) {
  constexpr const char* slices[] = {"::2", ":, ::2", ":, ::-1", ":, 3:4", ":, :3"};
  const auto x = ndarray<std::int64_t>::generate(
      {one.height, one.width}, [](std::size_t i) { return static_cast<std::int64_t>(i); });
  const auto view = x.slice(SliceInfo::numpy(slices[static_cast<int>(one.view)]));
  if (one.fresh) return measure(state, [&] { return view.copy(); }, sum_of);
  // Memory from the library's own allocator, as each peer has from its own.
  const detail::storage memory(one.count * sizeof(std::int64_t));
  const std::span out(static_cast<std::int64_t*>(memory.data()), one.count);
  measure(state, [&] { return view.copy_to(out), out; }, checksum<decltype(out)>);
}

void copy_bits(benchmark::State& state, std::size_t count) {
  const auto bits = ndarray<bool>::generate({count + 3}, [](std::size_t i) { return i % 7 < 3; });
  const auto view = bits.slice(SliceInfo::numpy("3:"));
  measure(state, [&] { return view.copy(); }, sum_of);
}

[[maybe_unused]] const bool added = [] {
  add_copies("kerntab", copy_out);
  add("copy bits, 2^16", "kerntab", [](benchmark::State& state) { copy_bits(state, 1U << 16U); });
  add("copy bits, 2^20", "kerntab", [](benchmark::State& state) { copy_bits(state, 1U << 20U); });
  add("copy bits, 2^26", "kerntab", [](benchmark::State& state) { copy_bits(state, 1U << 26U); });
  return true;
}();

}  // namespace
}  // namespace bench
