#include "ops/row_walk.hpp"

namespace test {
namespace {

struct slice_spec : spec {
  static std::vector<example<Slice>> examples(const domain& in, const domain& /*out*/) {
    const model x = sample(in, {5, 70});
    std::vector<example<Slice>> out;
    for (const bool moose : {false, true}) {
      std::vector<range> ranges = {moose ? range{1, {}, -2} : range{3, 0, -1}, {3, -1, 2}};
      ranges.resize(x.shape.size());
      const SliceInfo info(moose ? slice_rule::moose : slice_rule::numpy, text_of(ranges));
      out.push_back({{info}, {x}, model_slice(x, ranges, moose).value_or(model{})});
    }
    return out;
  }
};
TEST_ROWS(SliceRows, slice_spec)

struct concat_spec : spec {
  static std::vector<example<Concat>> examples(const domain& in, const domain& /*out*/) {
    const std::vector<model> parts = {sample(in, {2, 3, 5}, 1), sample(in, {2, 0, 5}),
                                      sample(in, {2, 60, 5}, 2)};
    return {{{1}, parts, model_concat(parts, 1)}, {{0}, {parts[0]}, parts[0]}};
  }
};
TEST_ROWS(ConcatRows, concat_spec)

}  // namespace
}  // namespace test
