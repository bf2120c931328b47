// Built as three plugins, with default visibility as users build them. Two differ only in ANSWER,
// and the third gives a type of the same name and size as one in twins_test.cpp.

#include <kerntab/dynamic/plugin_export.hpp>

#include "dynamic/twin.hpp"

namespace {
struct State {
  long long count;
};
}  // namespace

namespace twins {

template <class T>
T answer(auto& /*session*/, Cpu, T /*x*/) {
  return ANSWER;
}
KERNTAB_FAMILY(Rows, Ask, ((T, kerntab::types<int, long>)), (Cpu, (T)->T, runtime, answer<T>));

#ifdef WITH_STATE
namespace {
State own_state(auto& /*session*/, Cpu) { return {ANSWER}; }
KERNTAB_KERNELS(StateRows, Ask, (Cpu, ()->State, runtime, own_state));

}  // namespace

KERNTAB_PLUGIN(StateRows);
#else
KERNTAB_PLUGIN(Rows);
#endif

}  // namespace twins
