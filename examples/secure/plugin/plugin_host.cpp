// Loads words_plugin, whose file is the argument, and calls its row.

#include <iostream>
#include <kerntab/dynamic/plugin.hpp>
#include <kerntab/kerntab.hpp>

#include "words.hpp"

using namespace kerntab;

int main(int argc, char** argv) try {
  if (argc != 2) throw error("usage: plugin_host PLUGIN");
  eager_session<builtin> session;

  open_registry kernels;
  const plugin loaded(kernels, argv[1], {.provider = "words"});

  const box x = words::Words{{"one", "two", "three"}};
  const boxed_kernel kernel = kernels.resolve(type_of<Slice>, {type_of<HostPlacement>, {x.type()}});
  const box y = kernel(session, Slice{SliceInfo::numpy("::-2")}, HostPlacement("alice"), x);
  for (const std::string& word : y.get<words::Words>().items)
    std::cout << word << ' ';  // three one
  std::cout << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
