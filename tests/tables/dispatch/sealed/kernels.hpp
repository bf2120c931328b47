#pragma once

// Each way in which a level's code could be missed, or be reached on a processor that lacks it.

#include <cstdlib>
#include <functional>
#include <kerntab/cpu.hpp>
#include <memory>
#include <vector>

#if defined(OWN_LEVEL)
constexpr int level = 5;
#elif defined(__AVX512F__)
constexpr int level = 4;
#elif defined(__AVX2__)
constexpr int level = 3;
#else
constexpr int level = 1;
#endif

using kerntab::cpu::avx2, kerntab::cpu::baseline;
using Floats = std::vector<float>;
using Any = kerntab::session_base;

struct Own : avx2 {
  static bool available() { return avx2::available() && std::getenv("USE_OWN") != nullptr; }
};
using Levels = boost::mp11::mp_push_back<kerntab::cpu::levels, Own>;
using Best = kerntab::best_of<Own, kerntab::cpu::avx512, avx2, baseline>;

// Each of these works on floats, so the wrong copy is an illegal instruction.
inline volatile float unit = 1;
[[gnu::noinline]] inline int level_of_helper() { return static_cast<int>(unit * level); }
inline int (*const callback)() = level_of_helper;
inline const Floats started(9, unit * 2);
inline int& calls() {
  static int count = level_of_helper() * 0;
  return count;
}
struct Shape {
  virtual ~Shape() = default;
  [[nodiscard]] virtual int own_level() const { return static_cast<int>(unit * level); }
};
[[gnu::noinline]] inline std::shared_ptr<Shape> make_shape() { return std::make_shared<Shape>(); }
struct Lanes {
  float v __attribute__((vector_size(32)));
};
[[gnu::noinline]] inline float total(Lanes x) { return x.v[0] + x.v[7]; }

struct Seen {
  int helper, in_parallel, virtual_call, other_file;
  const void* variable;
};
int level_of_other_file();

inline Seen look(Any& /*session*/, baseline) {
  int in_parallel = 0;
#pragma omp parallel for num_threads(2) reduction(max : in_parallel)
  for (int i = 0; i < 2; ++i) in_parallel = level_of_helper();
  ++calls();
  return {level_of_helper(), in_parallel, make_shape()->own_level(), level_of_other_file(),
          &started};
}
inline Lanes spread(Any& /*session*/, baseline, float x) {
  return {Lanes{}.v + total({Lanes{}.v + x})};
}
int declared(Any& session, baseline);
inline float first_item(Any& /*session*/, baseline, const Floats& x) { return x[0]; }
template <class T>
T last_item(Any& session, avx2, const std::vector<T>& x);

KERNTAB_OP(Look, look_around);
KERNTAB_OP(Spread, spread_out);
KERNTAB_OP(Ask, ask);
KERNTAB_OP(Pick, pick);
KERNTAB_FAMILY(LookRows, Look, ((P, Levels)), (P, ()->Seen, runtime, look));
KERNTAB_FAMILY(SpreadRows, Spread, ((P, Levels)), (P, (float)->Lanes, runtime, spread));
KERNTAB_FAMILY(AskRows, Ask, ((P, Levels)), (P, ()->int, runtime, declared));
KERNTAB_KERNELS(PickRows, Pick, (baseline, (Floats)->float, runtime, first_item),
                (avx2, (Floats)->float, runtime, last_item<float>));
using Session = kerntab::linked_session<kerntab::registry<LookRows, SpreadRows, AskRows, PickRows>>;
