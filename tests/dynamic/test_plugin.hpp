#pragma once

#include <kerntab/core.hpp>
#include <kerntab/values/placement.hpp>
#include <memory>

namespace greeting {

/// Its deleter is code in the plugin, and its placement's role was interned there.
struct Note {
  std::shared_ptr<const std::string> text;
  kerntab::HostPlacement author;
};

KERNTAB_OP(Greet, greet);

}  // namespace greeting
