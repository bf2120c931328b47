#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <kerntab/support/error.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace test {

/// The message of the `kerntab::error` that `action` raises.
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const kerntab::error& failure) {
    return failure.what();
  }
  return "(no error)";
}

inline bool mentions(std::string_view text, std::string_view words) {
  return text.find(words) != std::string_view::npos;
}

/// A file of the reference data. When it is absent, tells CTest to report a skip.
inline std::optional<std::filesystem::path> reference_file(const std::string& name) {
  const char* const folder = std::getenv("KERNTAB_SHARED_DATA");
  auto path = std::filesystem::path(folder != nullptr ? folder : "../shared/data") / name;
  if (exists(path)) return path;
  std::cout << "skipped: " << path << " is absent\n";
  return std::nullopt;
}

}  // namespace test

#define CHECK_SAYS(words, ...)                        \
  do {                                                \
    const std::string& said = (__VA_ARGS__);          \
    CHECK_MESSAGE(test::mentions(said, words), said); \
  } while (false)

#define CHECK_ERROR(words, ...) CHECK_SAYS(words, test::error_of([&] { (void)(__VA_ARGS__); }))
