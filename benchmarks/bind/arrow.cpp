// Arrow's compute library. Besides finding the kernel, CallFunction looks up the name and makes an
// executor. An executor that is reused still checks the types, splits the batch, and allocates the
// output's ArrayData and its buffer.

#include <arrow/api.h>
#include <arrow/compute/api.h>
#include <arrow/compute/initialize.h>

#include "bind/cases.hpp"

namespace bench::planned {
namespace {

std::vector<arrow::Datum> operands(std::size_t size) {
  arrow::Int32Builder builder;
  if (!arrow::compute::Initialize().ok() &&
      !arrow::compute::GetFunctionRegistry()->GetFunction("add").ok())
    std::abort();
  if (!builder.AppendValues(counting(size)).ok()) std::abort();
  const arrow::Datum x = builder.Finish().ValueOrDie();
  return {x, x};
}

std::uint64_t sum_of(const arrow::Datum& x) {
  return checksum(
      std::span(x.array()->GetValues<std::int32_t>(1), static_cast<std::size_t>(x.length())));
}

[[maybe_unused]] const bool added = [] {
  add_sums("Arrow CallFunction", [](benchmark::State& state, std::size_t size) {
    const auto batch = operands(size);
    measure(state, [&] { return arrow::compute::CallFunction("add", batch).ValueOrDie(); }, sum_of);
  });
  add_sums("Arrow executor", [](benchmark::State& state, std::size_t size) {
    const auto batch = operands(size);
    const auto executor = arrow::compute::GetFunctionExecutor("add", batch).ValueOrDie();
    measure(state, [&] { return executor->Execute(batch).ValueOrDie(); }, sum_of);
  });
  return true;
}();

}  // namespace
}  // namespace bench::planned
