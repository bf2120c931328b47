#include "ops/row_walk.hpp"

namespace test {
namespace {

struct index_axis_spec : spec {
  static std::vector<example<IndexAxis>> examples(const domain& in, const domain& /*out*/) {
    const model x = sample(in, {3, 4, 5});
    return {{{0, 2}, {x}, model_index(x, 0, 2).value_or(model{})},
            {{2, 1}, {x}, model_index(x, 2, 1).value_or(model{})}};
  }
};
TEST_ROWS(IndexAxisRows, index_axis_spec)

struct index_spec : spec {
  static std::vector<example<Index>> examples(const domain& in, const domain& /*out*/) {
    const model x = sample(in, {0, 37});
    return {{{in.length - 1}, {x}, model_index(x, 0, in.length - 1).value_or(model{})}};
  }
};
TEST_ROWS(IndexRows, index_spec)

}  // namespace
}  // namespace test
