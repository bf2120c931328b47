#include "ops/row_walk.hpp"

namespace test {
namespace {

/// `count` whole units. A float's model counts eighths.
number units(const domain& in, number count) { return in.kind == domain::real ? 8 * count : count; }

model whole(const domain& in, model x) {
  for (number& value : x.values) value = units(in, value);
  return x;
}

struct add_n_spec : spec {
  static std::vector<example<AddN>> examples(const domain& /*in*/, const domain& /*out*/) {
    return {{{}, {{{2}, {1, 2}}, {{}, {-10}}, {{2, 1}, {100, 200}}}, {{2, 2}, {91, 92, 191, 192}}}};
  }
};
TEST_ROWS(AddNRows, add_n_spec)

struct neg_spec : spec {
  static std::vector<example<Neg>> examples(const domain& in, const domain& /*out*/) {
    if (in.kind == domain::bit) return {{{}, {{{2}, {0, 1}}}, {{2}, {1, 0}}}};
    return {{{}, {{{3}, {0, 5, -9}}}, {{3}, {0, -5, 9}}}};
  }
};
TEST_ROWS(NegRows, neg_spec)

struct mul_spec : spec {
  static std::vector<example<Mul>> examples(const domain& in, const domain& /*out*/) {
    const number large = number{1} << 40;  // Its square wraps in Ring64.
    return {{{},
             {whole(in, {{2, 1}, {-3, large}}), whole(in, {{2}, {2, large}})},
             whole(in, {{2, 2}, {-6, -3 * large, 2 * large, large * large}})}};
  }
};
TEST_ROWS(MulRows, mul_spec)

struct dot_spec : spec {
  static std::vector<example<Dot>> examples(const domain& in, const domain& /*out*/) {
    const model matrix = whole(in, {{2, 3}, {1, 2, 3, 4, 5, -6}});
    const model two = whole(in, {{2}, {10, 1}});
    const model three = whole(in, {{3}, {1, 0, 2}});
    return {{{}, {three, three}, whole(in, {{}, {5}})},
            {{}, {matrix, three}, whole(in, {{2}, {7, -8}})},
            {{}, {two, matrix}, whole(in, {{3}, {14, 25, 24}})},
            {{},
             {matrix, whole(in, {{3, 2}, {1, 0, 0, 1, 1, 1}})},
             whole(in, {{2, 2}, {4, 5, -2, -1}})},
            {{}, {{{2, 0}, {}}, {{0, 1}, {}}}, {{2, 1}, {0, 0}}}};
  }
};
TEST_ROWS(DotRows, dot_spec)

struct shl_spec : spec {
  static std::vector<example<Shl>> examples(const domain& /*in*/, const domain& /*out*/) {
    return {{{63}, {{{2}, {3, -1}}}, {{2}, {number{3} << 63, -(number{1} << 63)}}},
            {{128}, {{{1}, {1}}}, {{1}, {0}}}};
  }
};
TEST_ROWS(ShlRows, shl_spec)

struct shr_spec : spec {
  static std::vector<example<Shr>> examples(const domain& in, const domain& /*out*/) {
    const auto width = static_cast<std::size_t>(in.width);
    return {{{width - 2}, {{{2}, {3, -1}}}, {{2}, {0, 3}}}, {{width}, {{{1}, {-1}}}, {{1}, {0}}}};
  }
};
TEST_ROWS(ShrRows, shr_spec)

struct inject_spec : spec {
  static std::vector<example<RingInject>> examples(const domain& /*in*/, const domain& /*out*/) {
    return {{{5}, {{{3}, {1, 0, 1}}}, {{3}, {32, 0, 32}}}};
  }
};
TEST_ROWS(RingInjectRows, inject_spec)

}  // namespace
}  // namespace test
