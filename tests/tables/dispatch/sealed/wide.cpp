#include "kernels.hpp"

namespace {

float one = 0;
[[gnu::constructor]] void start() { one = unit * unit; }
const Floats ones(8, +unit);

}  // namespace

template <class T>
T last_item(Any& /*session*/, avx2, const std::vector<T>& x) {
  return x.back() * one * ones[7];
}
template float last_item(Any&, avx2, const Floats&);

#ifdef LEAK
inline int (*leak)() = level_of_helper;
int use_leak() { return leak(); }
#endif
