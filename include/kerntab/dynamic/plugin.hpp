#pragma once

#include <dlfcn.h>

#include <cstdint>
#include <filesystem>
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
  plugin(open_registry& registry, const std::filesystem::path& file,
         const install_options& where = {}) {
    // An absolute path, so that the loader searches nowhere else.
    const std::string path = std::filesystem::absolute(file).string();
    std::unique_ptr<void, closer> library(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL));
    if (!library) refuse_plugin(path, dlerror());
    auto* const manifest =
        static_cast<detail::plugin_manifest*>(dlsym(library.get(), "kerntab_manifest"));
    if (manifest == nullptr) refuse_plugin(path, "it has no KERNTAB_PLUGIN");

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

  static std::uint64_t stamp_of(const std::string& path) {
    std::error_code unreadable;
    const auto written =
        std::filesystem::last_write_time(path, unreadable).time_since_epoch().count();
    return detail::scramble(static_cast<std::uint64_t>(written) +
                            std::filesystem::file_size(path, unreadable)) |
           1U;
  }

  registration rows_;
};

}  // namespace kerntab
