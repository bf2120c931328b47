#pragma once

#include <kerntab/core.hpp>
#include <memory>

namespace greeting {

struct Desk {
  std::string owner;
  [[nodiscard]] std::string describe() const { return "Desk(" + owner + ")"; }
};

/// Its deleter is code in the plugin.
struct Note {
  std::shared_ptr<const std::string> text;
  Desk author;
};

KERNTAB_OP(Greet, greet);

}  // namespace greeting
