// Tables and operands of awkward shapes.

#include <cstdint>
#include <kerntab/dispatch.hpp>
#include <optional>
#include <string>
#include <variant>

#include "support/check.hpp"

namespace of_shapes {

namespace mp = boost::mp11;

struct Cpu {};
template <class Dtype>
struct View {};
struct Tensor {
  std::size_t dtype;
};
using Dtypes = mp::mp_iota_c<9>;

}  // namespace of_shapes

template <>
struct kerntab::alternatives<of_shapes::Tensor> {
  using list = boost::mp11::mp_transform<of_shapes::View, of_shapes::Dtypes>;
  static std::size_t index(const of_shapes::Tensor& x) { return x.dtype; }
  template <class T>
  static T get(const of_shapes::Tensor& /*x*/) {
    return {};
  }
};

namespace of_shapes {

using namespace kerntab;

KERNTAB_OP(Norm, norm);
KERNTAB_OP(Masked, masked);
KERNTAB_OP(Width, width);

template <class Dtype>
std::size_t dtype_of(auto& /*session*/, Cpu, auto... /*operands*/) {
  return Dtype::value;
}
template <class Mask>
std::size_t mask_width(auto& /*session*/, Cpu, float /*x*/, const Mask* mask) {
  return mask != nullptr ? sizeof(Mask) : 0;
}
template <class T>
std::size_t width_of(auto& /*session*/, Cpu, T /*x*/) {
  return sizeof(T);
}

// clang-format off
KERNTAB_FAMILY(NormRows, Norm, ((T, Dtypes)),
  (Cpu, (View<T>, View<T>, View<T>, View<T>, View<T>, View<T>) -> std::size_t, runtime, dtype_of<T>));
KERNTAB_FAMILY(MaskedRows, Masked, ((M, types<float, std::int16_t>)),
  (Cpu, (float, opt<M>) -> std::size_t, runtime, mask_width<M>));
KERNTAB_FAMILY(WidthRows, Width, ((T, types<std::int32_t, std::int64_t>)),
  (Cpu, (T) -> std::size_t, runtime, width_of<T>));
// clang-format on

using Kernels = registry<NormRows, MaskedRows, WidthRows>;
using Session = eager_session<Kernels>;

TEST_CASE("six operands of one dtype") {
  for (std::size_t dtype = 0; dtype != 9; ++dtype) {
    const Tensor x{dtype};
    const Tensor other{(dtype + 1) % 9};
    CHECK(dispatch(norm, Session{}, Cpu{}, x, x, x, x, x, x) == dtype);
    CHECK(!try_dispatch(norm, Session{}, Cpu{}, x, x, x, x, x, other));
    CHECK(!try_dispatch(norm, Session{}, Cpu{}, x, other, x, x, x, x));
  }
}

TEST_CASE("an optional operand with a dtype of its own ties only when it is absent") {
  using Mask = std::optional<std::variant<float, std::int16_t>>;
  CHECK(dispatch(masked, Session{}, Cpu{}, 1.0F, Mask(std::int16_t{1})) == 2);
  CHECK(dispatch(masked, Session{}, Cpu{}, 1.0F, Mask(1.0F)) == 4);
  CHECK_THROWS_WITH(dispatch(masked, Session{}, Cpu{}, 1.0F, Mask()),
                    doctest::Contains("equally good"));
}

TEST_CASE("a variant may list a type twice") {
  using Twice = std::variant<std::int32_t, std::int64_t, std::int64_t>;
  CHECK(dispatch(width, Session{}, Cpu{}, Twice(std::in_place_index<1>, 1)) == 8);
  CHECK(dispatch(width, Session{}, Cpu{}, Twice(std::in_place_index<2>, 1)) == 8);
}

TEST_CASE("an op whose rows were all left out is a miss") {
  const std::variant<std::int32_t, std::int64_t> x = 1;
  CHECK(try_dispatch(width, eager_session<only<Kernels, Width>>{}, Cpu{}, x) == std::size_t{4});
  CHECK(!try_dispatch(width, eager_session<only<Kernels, Norm>>{}, Cpu{}, x));
}

}  // namespace of_shapes
