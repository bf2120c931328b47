// A user's own types and every form of row, as the module `toys`.

#include <pybind11/functional.h>

#include <kerntab/python.hpp>
#include <stdexcept>
#include <string>
#include <tuple>

namespace toys {

using kerntab::mut, kerntab::opt, kerntab::vec;

struct Cpu {};
struct Counter {
  long total = 0;
};

KERNTAB_OP(Scale, scale, (short, factor) = 2);
KERNTAB_OP(AddTo, add_to);
KERNTAB_OP(And, both);
KERNTAB_OP(Zero, zero, (std::string, why));
KERNTAB_OP(HoldsGIL, holds_gil);
KERNTAB_OP(Applied, applied);
KERNTAB_OP(Cat, cat);
KERNTAB_OP(Owned, owned);

std::vector<int> apply_each(auto& /*session*/, Cpu, const pybind11::function& f,
                            std::vector<int> x) {
  for (int& one : x) one = f(one).cast<int>();
  return x;
}
double sum_onto(auto& /*session*/, Cpu, vec<int> items, double out) {
  for (const int one : items) out += one;
  return out;
}
std::string_view first_word(auto& /*session*/, Cpu, vec<std::string> words) { return words[0]; }
auto own(auto& /*session*/, Cpu, long total) { return std::make_unique<Counter>(total); }

template <class T>
T scaled(auto& /*session*/, Cpu, short factor, T x) {
  if (factor == 0) throw std::invalid_argument("a factor of zero");
  return x * factor;
}
Counter& added(auto& /*session*/, Cpu, Counter& x, const long* more) {
  x.total += more != nullptr ? *more : 1;
  return x;
}
std::tuple<long, std::size_t> sum_and_count(auto& /*session*/, Cpu, vec<Counter> items) {
  long sum = 0;
  for (const Counter& item : items) sum += item.total;
  return {sum, items.size()};
}
template <class T>
T nothing(auto& /*session*/, Cpu, const std::string& /*why*/) {
  return {};
}
bool has_gil(auto& /*session*/, Cpu, const auto& /*x*/) { return PyGILState_Check() != 0; }

KERNTAB_OP(Which, which);
template <int Number>
int row_number(auto& /*session*/, Cpu, auto&&... /*inputs*/) {
  return Number;
}

struct Letters {
  std::string_view text;
};
struct Word {
  std::string text;
};
KERNTAB_OP(Tail, tail);
Letters tail_of(auto& /*session*/, Cpu, const auto& x) {
  if constexpr (requires { x.text; }) {
    return {std::string_view(x.text).substr(1)};
  } else {
    return {std::string_view(x).substr(1)};
  }
}

KERNTAB_OP(Kept, kept);
template <class T>
std::vector<T> as_it_is(auto& /*session*/, Cpu, const std::vector<T>& x) {
  return x;
}

// clang-format off
KERNTAB_FAMILY(KeptRows, Kept, ((T, kerntab::types<int, float, double>)), (Cpu, (std::vector<T>) -> std::vector<T>, runtime, as_it_is));
KERNTAB_FAMILY(TailRows, Tail, ((T, kerntab::types<Word, Letters, std::string>)), (Cpu, (T) -> Letters, runtime, tail_of));
KERNTAB_FAMILY(ScaleRows, Scale, ((T, kerntab::types<double, long>)), (Cpu, (T) -> T, runtime, scaled));
KERNTAB_KERNELS(AddToRows, AddTo, (Cpu, (mut<Counter>, opt<long>) -> Counter&, runtime, added));
KERNTAB_KERNELS(AndRows, And, (Cpu, (vec<Counter>) -> std::tuple<long, std::size_t>, runtime, sum_and_count));
KERNTAB_FAMILY(ZeroRows, Zero, ((T, kerntab::types<Counter, double>)), (Cpu, () -> T, runtime, nothing<T>));
KERNTAB_FAMILY(GilRows, HoldsGIL, ((T, kerntab::types<long, std::string, pybind11::dict>)), (Cpu, (T) -> bool, runtime, has_gil));
KERNTAB_KERNELS(AppliedRows, Applied, (Cpu, (pybind11::function, std::vector<int>) -> std::vector<int>, runtime, apply_each));
KERNTAB_KERNELS(CatRows, Cat,
  (Cpu, (vec<int>, double) -> double, runtime, sum_onto),
  (Cpu, (vec<std::string>) -> std::string_view, runtime, first_word));
KERNTAB_KERNELS(OwnedRows, Owned, (Cpu, (long) -> std::unique_ptr<Counter>, runtime, own));
KERNTAB_KERNELS(WhichRows, Which,
  (Cpu, (vec<Counter>) -> int, runtime, row_number<0>),
  (Cpu, (Counter, opt<Counter>) -> int, runtime, row_number<1>),
  (Cpu, (Counter) -> int, runtime, row_number<2>));
// clang-format on

using Session = kerntab::eager_session<
    kerntab::registry<ScaleRows, AddToRows, AndRows, ZeroRows, GilRows, KeptRows, WhichRows,
                      AppliedRows, CatRows, OwnedRows, TailRows>>;

bool needs_no_python(const kerntab::row_info& row) {
  return row.op == "HoldsGIL" && row.inputs[0].starts_with("std::");
}

}  // namespace toys

PYBIND11_MODULE(toys, module) {
  using namespace toys;
  pybind11::class_<Word>(module, "Word").def(pybind11::init<std::string>());
  pybind11::class_<Letters>(module, "Letters").def_readonly("text", &Letters::text);
  // [module]
  pybind11::class_<Cpu>(module, "Cpu").def(pybind11::init<>());
  pybind11::class_<Counter>(module, "Counter")
      .def(pybind11::init<long>())
      .def_readonly("total", &Counter::total);
  kerntab::bind_ops<Session>(module, {.releases_gil = needs_no_python});
  // [module]
  module.def("call", [](const std::function<int(int)>& callback) { return callback(1); });
}
