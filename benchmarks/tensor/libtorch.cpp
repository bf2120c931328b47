#include <ATen/core/dispatch/Dispatcher.h>  // First, or clang cannot compile the others as C++20.
//
#include <ATen/core/Tensor.h>
#include <ATen/ops/arange.h>
#include <c10/core/InferenceMode.h>

#include "tensor/cases.hpp"

namespace bench {
namespace {

std::uint64_t sum_of(const at::Tensor& x) {
  const at::Tensor dense = x.contiguous();
  return checksum(std::span(dense.data_ptr<std::int64_t>(), dense.numel()));
}

void view(benchmark::State& state, bool three_axes) {
  const c10::InferenceMode no_autograd;
  const at::Tensor x =
      at::arange(std::int64_t{edge * edge * edge}, at::kLong).reshape({edge, edge, edge});
  if (!three_axes) return measure(state, [&] { return x.select(0, 5); }, sum_of);
  measure(state, [&] { return x.slice(0, 1, 30, 2).slice(1, 2, 20).slice(2, 4, 28, 3); }, sum_of);
}

void copy_out(benchmark::State& state, const copy_case& one) {
  const c10::InferenceMode no_autograd;
  const auto height = static_cast<std::int64_t>(one.height);
  const auto width = static_cast<std::int64_t>(one.width);
  const at::Tensor x = at::arange(height * width, at::kLong).reshape({height, width});
  // libtorch has no negative strides; `flip` is its reversed copy, and always allocates.
  if (one.view == pattern::reversed) return measure(state, [&] { return x.flip(1); }, sum_of);
  const at::Tensor part = one.view == pattern::rows       ? x.slice(0, 0, height, 2)
                          : one.view == pattern::step_two ? x.slice(1, 0, width, 2)
                          : one.view == pattern::column   ? x.select(1, 3)
                                                          : x.slice(1, 0, 3);
  if (one.fresh) return measure(state, [&] { return part.contiguous(); }, sum_of);
  const at::Tensor out = part.contiguous();
  measure(state, [&]() -> const at::Tensor& { return out.copy_(part); }, sum_of);
}

[[maybe_unused]] const bool added = [] {
  add("view, index", "libtorch", [](benchmark::State& state) { view(state, false); });
  add("view, slice", "libtorch", [](benchmark::State& state) { view(state, true); });
  add_copies("libtorch", copy_out);
  return true;
}();

}  // namespace
}  // namespace bench
