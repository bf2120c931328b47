#pragma once

// The value type that the plugin adds. A host that includes this can make and read one.

#include <string>
#include <vector>

namespace words {

struct Words {
  std::vector<std::string> items;
};

}  // namespace words
