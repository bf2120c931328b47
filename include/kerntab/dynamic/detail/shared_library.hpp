#pragma once

/// What plugins need of the system's loader.

#include <cstdint>
#include <kerntab/support/detail/message.hpp>
#include <string>

#ifdef _WIN32
#include <boost/winapi/dll.hpp>
#include <boost/winapi/get_last_error.hpp>
#include <filesystem>
#include <system_error>

namespace kerntab::detail::loader {

inline std::string absolute(const std::string& path) {
  return std::filesystem::absolute(path).string();
}
inline void* open(const std::string& path) {
  return boost::winapi::load_library(std::filesystem::path(path).c_str());
}
inline void close(void* library) {
  boost::winapi::FreeLibrary(static_cast<boost::winapi::HMODULE_>(library));
}
inline std::string last_error() {
  return std::system_category().message(static_cast<int>(boost::winapi::GetLastError()));
}
inline void* own_symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(
      boost::winapi::get_proc_address(static_cast<boost::winapi::HMODULE_>(library), name));
}
/// Windows lets nobody change a file that is loaded.
inline std::uint64_t version_of(const std::string& /*path*/) { return 0; }

}  // namespace kerntab::detail::loader

#else
#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>

namespace kerntab::detail::loader {

inline std::string absolute(const std::string& path) {
  char folder[PATH_MAX];
  if (path.starts_with('/')) return path;
  return join({getcwd(folder, sizeof folder) != nullptr ? +folder : ".", "/", path});
}
inline void* open(const std::string& path) { return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL); }
inline void close(void* library) { dlclose(library); }
inline std::string last_error() { return dlerror(); }

/// `dlsym` alone would also search the libraries that this one depends on.
inline void* own_symbol(void* library, const char* name) {
  void* const symbol = dlsym(library, name);
  Dl_info found{};
  if (symbol == nullptr || dladdr(symbol, &found) == 0) return nullptr;
  void* const owner = dlopen(found.dli_fname, RTLD_NOW | RTLD_NOLOAD);
  if (owner != nullptr) dlclose(owner);
  return owner == library ? symbol : nullptr;
}

/// A number that changes when the file does.
inline std::uint64_t version_of(const std::string& path) {
  struct stat facts = {};
  stat(path.c_str(), &facts);
#ifdef __APPLE__
  const timespec written = facts.st_mtimespec;
#else
  const timespec written = facts.st_mtim;
#endif
  return static_cast<std::uint64_t>(written.tv_sec * 1'000'000'000 + written.tv_nsec +
                                    facts.st_size);
}

}  // namespace kerntab::detail::loader
#endif
