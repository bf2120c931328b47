// This program and its plugins are all built with hidden symbols.

#include <unistd.h>

#include "dynamic/test_plugin.hpp"
#include "dynamic/toys.hpp"

namespace toys {
namespace {

using greeting::Desk, greeting::Greet, greeting::Note;
namespace fs = std::filesystem;

fs::path plugin_file(const std::string& name) { return fs::path(PLUGIN_FOLDER) / (name + ".so"); }

TEST_CASE("what came from a plugin outlives its unloading, and it can be loaded again") {
  open_registry kernels;
  Session session;
  const Desk bob{"bob"};
  for (int round = 0; round != 2; ++round) {
    plugin loaded(kernels, plugin_file("greeter"));
    const boxed_kernel kernel = kernels.resolve(type_of<Greet>, types<Desk>());
    const box boxed = kernel(session, Greet{}, bob);
    const Note unboxed = kernel(session, Greet{}, bob).get<Note>();
    loaded.unload();
    CHECK_FALSE(kernels.find(type_of<Greet>, types<Desk>()));
    CHECK(*box(boxed).get<Note>().text == "hello from a plugin");
    CHECK(unboxed.author.owner == "alice");
    CHECK(kernel(session, Greet{}, bob).type() == type_of<Note>);
    CHECK_ERROR("Greet on Desk(nobody) with (): nobody is there",
                kernel(session, Greet{}, Desk{"nobody"}));
  }
}

TEST_CASE("a plugin's ops can be found and called with none of their types named") {
  open_registry kernels;
  Session session;
  const plugin loaded(kernels, plugin_file("greeter"));
  const boxed_kernel kernel = kernels.kernels().at(0);
  CHECK(kernel.info().op == "Greet");
  CHECK(kernel(session, kernel.make_op(), Desk{"bob"}).type() == kernel.types().output);
}

TEST_CASE("two libraries with one key") {
  open_registry kernels;
  const plugin first(kernels, plugin_file("greeter"));
  CHECK_FAULT(duplicate, "rival.so", plugin(kernels, plugin_file("rival")));
  CHECK_ERROR("greeter.so", plugin(kernels, plugin_file("rival")));
  CHECK(kernels.size() == 1);
  CHECK_NOTHROW((void)plugin(kernels, plugin_file("greeter")));
  CHECK_NOTHROW((void)plugin(kernels, plugin_file("rival"), {.priority = 1}));
}

TEST_CASE("a library that does not fit is refused, and adds no row") {
  open_registry kernels;
  CHECK_FAULT(bad_plugin, "built for (kerntab ABI 1, libstdc++,",
              plugin(kernels, plugin_file("old_kerntab")));
  CHECK_ERROR("this program for (kerntab ABI 4, libstdc++,",
              plugin(kernels, plugin_file("old_kerntab")));
  CHECK_FAULT(bad_plugin, "libstdc++ with its old strings",
              plugin(kernels, plugin_file("old_strings")));
  CHECK_FAULT(bad_plugin, "no KERNTAB_PLUGIN", plugin(kernels, plugin_file("no_manifest")));
  CHECK_FAULT(bad_plugin, "no KERNTAB_PLUGIN", plugin(kernels, plugin_file("dependent")));
  CHECK_FAULT(bad_plugin, "No such file", plugin(kernels, plugin_file("absent")));
  CHECK_FAULT(bad_plugin, "plugin_test.cpp", plugin(kernels, __FILE__));
  CHECK(kernels.size() == 0);
}

TEST_CASE("a file that changed is not passed off as loaded") {
  open_registry kernels;
  const fs::path copy = plugin_file("copy" + std::to_string(getpid()));
  fs::copy_file(plugin_file("greeter"), copy);
  plugin(kernels, copy).unload();
  fs::last_write_time(copy, fs::last_write_time(copy) + std::chrono::seconds(1));
  CHECK_FAULT(bad_plugin, "has changed", plugin(kernels, copy));
  fs::remove(copy);
}

}  // namespace
}  // namespace toys
