#include "ops/row_walk.hpp"

namespace test {
namespace {

template <class Op>
struct keeps_value : spec {
  static std::vector<example<Op>> examples(const domain& in, const domain& /*out*/) {
    const model x = sample(in, {2, 35});
    return {{{}, {x}, x}};
  }
};
TEST_ROWS(ShareRows, keeps_value<Share>)
TEST_ROWS(RevealRows, keeps_value<Reveal>)
TEST_ROWS(LogicalShareRows, keeps_value<Share>)
TEST_ROWS(LogicalRevealRows, keeps_value<Reveal>)
TEST_ROWS(MirrorRows, keeps_value<Mirror>)
TEST_ROWS(DemirrorRows, keeps_value<Demirror>)
TEST_ROWS(IdentityRows, keeps_value<Identity>)

struct shape_spec {
  static bool refuses(const domain& /*in*/, bool /*replicated*/) { return false; }
  static std::vector<example<ShapeOp>> examples(const domain& in, const domain& /*out*/) {
    return {{{}, {sample(in, {2, 0, 3})}, {{3}, {2, 0, 3}}}, {{}, {sample(in, {})}, {{0}, {}}}};
  }
};
TEST_ROWS(ShapeRows, shape_spec)

}  // namespace
}  // namespace test
