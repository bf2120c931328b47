#pragma once

#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <concepts>
#include <cstdint>
#include <kerntab/dispatch/dispatch_error.hpp>
#include <kerntab/dynamic/open_registry.hpp>
#include <kerntab/dynamic/plugin_export.hpp>
#include <memory>
#include <string>
#include <string_view>

namespace kerntab {

/// The rows of a shared library, in an open registry for as long as this object lives.
///
/// Unloading removes the rows but leaves the library's code mapped. Any value that a kernel made
/// may point into that code, through a destructor or a vtable, and nothing can know when the last
/// such value is gone.
class [[nodiscard]] plugin {
 public:
  /// Loading runs the library's code, so load only what you trust. On an error no row is added.
  /// `file` is a string or a `std::filesystem::path`.
  template <class Path>
    requires std::constructible_from<std::string, const Path&>
  plugin(open_registry& registry, const Path& file, const install_options& where = {}) {
    const std::string path = absolute(std::string(file));  // The loader then searches nowhere else.
    std::unique_ptr<void, closer> library(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL));
    if (!library) refuse_plugin(path, dlerror());
    auto* const manifest =
        static_cast<detail::plugin_manifest*>(dlsym(library.get(), "kerntab_manifest"));
    if (manifest == nullptr || !is_in(library.get(), manifest))
      refuse_plugin(path, "it has no KERNTAB_PLUGIN");

    constexpr std::string_view abi = KERNTAB_DETAIL_FULL_ABI;
    if (manifest->abi != abi)
      refuse_plugin(path, detail::join({"it was built for (", manifest->abi,
                                        "), and this program for (", abi, ")"}));

    const std::uint64_t stamp = stamp_of(path);
    std::uint64_t earlier = 0;
    if (!manifest->file_stamp.compare_exchange_strong(earlier, stamp) && earlier != stamp) {
      refuse_plugin(path,
                    "it has changed since this process first loaded it; give the new version "
                    "another file name");
    }
    [[maybe_unused]] void* const stays_mapped = library.release();
    rows_ = registry.install_rows(*manifest->rows, where, path);
  }

  /// Later lookups miss. Kernels already found, and the values they made, stay valid.
  void unload() { rows_.reset(); }

 private:
  struct closer {
    void operator()(void* library) const { dlclose(library); }
  };

  [[noreturn]] static void refuse_plugin(const std::string& path, std::string_view cause) {
    detail::refuse(dispatch_fault::bad_plugin, {"cannot load the plugin ", path, ": ", cause});
  }

  static std::string absolute(const std::string& path) {
    char folder[PATH_MAX];
    if (path.starts_with('/')) return path;
    return detail::join({getcwd(folder, sizeof folder) != nullptr ? +folder : ".", "/", path});
  }

  /// `dlsym` also searches the libraries that a library depends on.
  static bool is_in(void* library, const void* symbol) {
    Dl_info found{};
    if (dladdr(symbol, &found) == 0) return false;
    const std::unique_ptr<void, closer> owner(dlopen(found.dli_fname, RTLD_NOW | RTLD_NOLOAD));
    return owner.get() == library;
  }

  static std::uint64_t stamp_of(const std::string& path) {
    struct stat facts = {};
    stat(path.c_str(), &facts);
#ifdef __APPLE__
    const timespec written = facts.st_mtimespec;
#else
    const timespec written = facts.st_mtim;
#endif
    const auto sum = written.tv_sec * 1'000'000'000 + written.tv_nsec + facts.st_size;
    return detail::scramble(static_cast<std::uint64_t>(sum)) | 1U;
  }

  registration rows_;
};

}  // namespace kerntab
