#include "dynamic/toys.hpp"
#include "dynamic/twin.hpp"

namespace {
struct State {
  const char* name;
};
}  // namespace

namespace twins {

using namespace kerntab;

TEST_CASE("plugins whose tables have the same names run their own kernels") {
  eager_session<registry<>> session;
  for (const int number : {1, 2}) {
    open_registry kernels;
    const plugin loaded(kernels, PLUGIN_FOLDER "/twin_" + std::to_string(number) + ".so");
    CHECK(kernels.resolve(type_of<Ask>, {type_of<Cpu>, {type_of<int>}})(session, Ask{}, Cpu{}, 0)
              .get<int>() == number);
  }
}

TEST_CASE("another file's unnamed type is not taken for ours") {
  eager_session<registry<>> session;
  open_registry kernels;
  const plugin loaded(kernels, PLUGIN_FOLDER "/twin_3.so");
  const box theirs = kernels.resolve(type_of<Ask>, {type_of<Cpu>})(session, Ask{}, Cpu{});
  CHECK(theirs.type().hash() == type_of<State>.hash());
  CHECK(theirs.type() != type_of<State>);
  CHECK(theirs.get_if<State>() == nullptr);
  CHECK(box(State{"ours"}).get_if<State>() != nullptr);
}

}  // namespace twins
