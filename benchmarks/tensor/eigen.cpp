#include <Eigen/Core>

#include "tensor/cases.hpp"

namespace bench {
namespace {

template <int Columns>
using Matrix = Eigen::Matrix<std::int64_t, Eigen::Dynamic, Columns,
                             Columns == 1 ? Eigen::ColMajor : Eigen::RowMajor>;

template <class View>
void copy_view(benchmark::State& state, bool fresh, const View& view) {
  using Plain = Matrix<View::ColsAtCompileTime>;
  const auto sum = [](const Plain& out) { return checksum(std::span(out.data(), out.size())); };
  if (fresh) return measure(state, [&] { return Plain(view); }, sum);
  Plain out = view;
  measure(state, [&]() -> const Plain& { return out = view; }, sum);
}

// Rank and unit strides are known while compiling; extents, as for every other library, are not.
void copy_out(benchmark::State& state, const copy_case& one) {
  using Eigen::Dynamic, Eigen::Map;
  const auto size = static_cast<Eigen::Index>(one.height * one.width);
  const auto count = static_cast<Eigen::Index>(one.count);
  const auto width = static_cast<Eigen::Index>(one.width);
  const Matrix<1> x = Map<const Matrix<1>>(counting(size).data(), size);
  using Rows = Map<const Matrix<Dynamic>, 0, Eigen::OuterStride<>>;
  using Strided = Map<const Matrix<1>, 0, Eigen::InnerStride<>>;
  switch (one.view) {
    case pattern::rows:
      return copy_view(state, one.fresh,
                       Rows(x.data(), count / width, width, Eigen::OuterStride<>(2 * width)));
    case pattern::step_two:
      return copy_view(state, one.fresh,
                       Strided(x.data(), count, Eigen::InnerStride<>(size / count)));
    case pattern::reversed: return copy_view(state, one.fresh, x.reverse());
    case pattern::column:
      return copy_view(state, one.fresh, Strided(x.data() + 3, count, Eigen::InnerStride<>(width)));
    case pattern::runs_of_three:
      return copy_view(state, one.fresh,
                       Rows(x.data(), size / width, width - 1, Eigen::OuterStride<>(width)));
  }
}

[[maybe_unused]] const bool added = (add_copies("Eigen", copy_out), true);

}  // namespace
}  // namespace bench
