#include "ops/row_walk.hpp"

namespace test {
namespace {

model key() { return {{1}, {'x'}}; }
model no_query() { return {{0}, {}}; }

/// The session's input is 1, 0, 1.
model given(const domain& out) {
  const number one = out.kind == domain::real ? 8 : out.fixed ? 4 : 1;
  return {{3}, {one, 0, one}};
}

dtype dtype_for(const domain& out) {
  if (out.fixed)
    return {out.width == 64 ? dtype_kind::fixed64 : dtype_kind::fixed128, test_precision};
  if (out.kind == domain::real)
    return {out.width == 32 ? dtype_kind::float32 : dtype_kind::float64};
  return {out.kind == domain::bit ? dtype_kind::boolean : dtype_kind::uint64};
}

struct input_spec : spec {
  static std::vector<example<Input>> examples(const domain& /*in*/, const domain& out) {
    return {{{"x"}, {}, given(out)}};
  }
};
TEST_ROWS(InputRows, input_spec)

struct input_tensor_spec : spec {
  static std::vector<example<InputTensor>> examples(const domain& /*in*/, const domain& out) {
    return {{{"x", dtype_for(out)}, {}, given(out)}};
  }
};
TEST_ROWS(InputTensorRows, input_tensor_spec)

struct load_spec : spec {
  static std::vector<example<Load>> examples(const domain& /*in*/, const domain& out) {
    return {{{}, {key(), no_query()}, given(out)}};
  }
};
TEST_ROWS(LoadRows, load_spec)

struct load_tensor_spec : spec {
  static std::vector<example<LoadTensor>> examples(const domain& /*in*/, const domain& out) {
    return {{{dtype_for(out)}, {key(), no_query()}, given(out)}};
  }
};
TEST_ROWS(LoadTensorRows, load_tensor_spec)

struct constant_spec : spec {
  static std::vector<example<Constant>> examples(const domain& /*in*/, const domain& out) {
    std::vector<example<Constant>> all;
    mp::mp_for_each<mp::mp_transform<std::type_identity, leaves<Literal>::type>>(
        [&]<class T>(std::type_identity<T>) {
          if (io<T>::elements != out) return;
          for (const sizes& shape : {sizes{2, 3}, sizes{}, sizes{0, 3}})
            all.push_back({{io<T>::make(sample(out, shape))}, {}, sample(out, shape)});
        });
    return all;
  }
};
TEST_ROWS(ConstantRows, constant_spec)

// What these two hand to the session is checked in program/.

struct output_spec : spec {
  static std::vector<example<Output>> examples(const domain& in, const domain& /*out*/) {
    return {{{"y"}, {sample(in, {2, 3})}, sample(in, {2, 3})}};
  }
};
TEST_ROWS(OutputRows, output_spec)

struct save_spec : spec {
  static std::vector<example<Save>> examples(const domain& in, const domain& /*out*/) {
    return {{{}, {key(), sample(in, {2, 3})}, {}}};
  }
};
TEST_ROWS(SaveRows, save_spec)

struct cast_to_spec : spec {
  static std::vector<example<CastTo>> examples(const domain& in, const domain& out) {
    return {{{dtype_for(out)}, {sample(in, {4})}, sample(in, {4})}};
  }
};
TEST_ROWS(CastToRows, cast_to_spec)

}  // namespace
}  // namespace test
