#include <xtensor/xarray.hpp>
#include <xtensor/xstrided_view.hpp>

#include "tensor/cases.hpp"

namespace bench {
namespace {

// `xarray` and `strided_view` are xtensor's forms for a rank that is known only at run time.
void view(benchmark::State& state, const xt::xstrided_slice_vector& ranges) {
  xt::xarray<std::int64_t> x = xt::xarray<std::int64_t>::from_shape({edge, edge, edge});
  std::iota(x.begin(), x.end(), 0);
  measure(
      state, [&] { return xt::strided_view(x, ranges); },
      [](const auto& y) { return checksum(y); });
}

[[maybe_unused]] const bool added = [] {
  add("view, index", "xtensor", [](benchmark::State& state) { view(state, {5}); });
  add("view, slice", "xtensor", [](benchmark::State& state) {
    view(state, {xt::range(1, 30, 2), xt::range(2, 20), xt::range(4, 28, 3)});
  });
  return true;
}();

}  // namespace
}  // namespace bench
