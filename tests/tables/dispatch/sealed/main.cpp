#include <cstdio>
#include <kerntab/dynamic/jump_table.hpp>

#include "kernels.hpp"

int main() try {
  Session session;
  const Seen seen = kerntab::dispatch(look_around, session, Best());
  std::printf("levels %d %d %d %d %d\n", seen.helper, seen.in_parallel, seen.virtual_call,
              seen.other_file, kerntab::dispatch(ask, session, Best()));
  std::printf("baseline %d %d %d\n", level_of_helper(), callback(),
              kerntab::jump_table_of<Session>(session, Ask{}, baseline{}).get<int>());
  std::printf("shared %d %d\n", static_cast<int>(seen.variable == &started), calls());
  std::printf("values %g %g\n", kerntab::dispatch(spread_out, session, Best(), 2.0F).v[7],
              kerntab::dispatch(pick, session, Best(), Floats{1, 2}));
  std::printf("typed %d\n", ask(session, avx2{}));
} catch (const kerntab::error& failure) {
  std::printf("%.21s\n", failure.what());
}
