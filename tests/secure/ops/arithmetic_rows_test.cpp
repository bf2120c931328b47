#include "ops/row_walk.hpp"

namespace test {
namespace {

template <class Op, number (*Combine)(number, number)>
struct elementwise {
  static bool refuses(const domain& in, bool replicated) {
    return in.kind == domain::bit || in.kind == domain::natural || spec::refuses(in, replicated);
  }
  static std::vector<example<Op>> examples(const domain& in, const domain& /*out*/) {
    std::vector<example<Op>> out;
    for (const sizes& other : {sizes{2, 3, 23}, sizes{3, 1}, sizes{}}) {
      const model x = sample(in, other, 1);
      const model y = sample(in, {2, 3, 23}, 2);
      model z = model_broadcast(x, y.shape);
      for (std::size_t i = 0; i != z.values.size(); ++i)
        z.values[i] = Combine(z.values[i], y.values[i]);
      out.push_back({{}, {x, y}, z});
    }
    return out;
  }
};

number both(number a, number b) { return a & b; }

TEST_ROWS(AddRows, elementwise<Add, wrapping_add>)
TEST_ROWS(SubRows, elementwise<Sub, wrapping_sub>)
TEST_ROWS(XorRows, elementwise<Xor, wrapping_add>)
TEST_ROWS(AndRows, elementwise<And, both>)

struct fill_spec : spec {
  static std::vector<example<Fill>> examples(const domain& /*in*/, const domain& out) {
    const int value = out.kind == domain::bit ? 1 : -7;
    return {{{value}, {{{2}, {3, 30}}}, {{3, 30}, std::vector<number>(90, value)}}};
  }
};
TEST_ROWS(FillRows, fill_spec)

struct decompose_spec : spec {
  static std::vector<example<BitDecompose>> examples(const domain& in, const domain& /*out*/) {
    model x = sample(in, {2, 9});
    x.values[0] = 0;  // Its shares carry through every place.
    x.values[1] = -1;
    model bits{{static_cast<std::size_t>(in.width), 2, 9}, {}};
    for (int place = 0; place != in.width; ++place) {
      for (const number value : x.values) bits.values.push_back((value >> place) & 1);
    }
    return {{{}, {x}, bits}};
  }
};
TEST_ROWS(BitDecomposeRows, decompose_spec)

struct shl_dim_spec : spec {
  static std::vector<example<ShlDim>> examples(const domain& in, const domain& /*out*/) {
    const model x = sample(in, {100, 7});
    std::vector<example<ShlDim>> out;
    for (const std::size_t amount : {0, 11, 100}) {
      model y = x;
      y.values.insert(y.values.begin(), amount * 7, 0);
      y.values.resize(x.values.size());
      out.push_back({{amount, 100}, {x}, y});
    }
    return out;
  }
};
TEST_ROWS(ShlDimRows, shl_dim_spec)

}  // namespace
}  // namespace test
