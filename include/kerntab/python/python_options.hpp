#pragma once

#include <functional>
#include <kerntab/table/row_info.hpp>

namespace kerntab {

/// Settings for `bind_ops`.
struct python_options {
  /// Whether a row's kernel runs without the GIL. Unless this is given, none does, so that any
  /// kernel may call Python.
  std::function<bool(const row_info&)> releases_gil{};
};

}  // namespace kerntab
