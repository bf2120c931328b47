#pragma once

#include <concepts>
#include <cstdint>
#include <kerntab/dispatch/dispatch_error.hpp>
#include <kerntab/dynamic/detail/shared_library.hpp>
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
    requires std::constructible_from<std::string, const Path&> ||
             requires(const Path& file) { file.string(); }
  plugin(open_registry& registry, const Path& file, const install_options& where = {}) {
    const std::string path =
        detail::loader::absolute(text_of(file));  // The loader then searches nowhere else.
    std::unique_ptr<void, closer> library(detail::loader::open(path));
    if (!library) refuse_plugin(path, detail::loader::last_error());
    auto* const manifest = static_cast<detail::plugin_manifest*>(
        detail::loader::own_symbol(library.get(), "kerntab_manifest"));
    if (manifest == nullptr) refuse_plugin(path, "it has no KERNTAB_PLUGIN");

    constexpr std::string_view abi = KERNTAB_DETAIL_FULL_ABI;
    if (manifest->abi != abi)
      refuse_plugin(path, detail::join({"it was built for (", manifest->abi,
                                        "), and this program for (", abi, ")"}));

    const std::uint64_t stamp = detail::scramble(detail::loader::version_of(path)) | 1U;
    std::uint64_t earlier = 0;
    if (!manifest->file_stamp.compare_exchange_strong(earlier, stamp) && earlier != stamp) {
      refuse_plugin(path,
                    "it has changed since this process first loaded it; give the new version "
                    "another file name");
    }
    [[maybe_unused]] void* const stays_mapped = library.release();
    // nvcc takes the result of the assignment for a discarded registration.
    static_cast<void>(rows_ = registry.install_rows(manifest->rows->get().rows(), where, path));
  }

  /// Later lookups miss. Kernels already found, and the values they made, stay valid.
  void unload() { rows_.reset(); }

 private:
  struct closer {
    void operator()(void* library) const { detail::loader::close(library); }
  };

  [[noreturn]] static void refuse_plugin(const std::string& path, std::string_view cause) {
    detail::refuse(dispatch_fault::bad_plugin, {"cannot load the plugin ", path, ": ", cause});
  }

  static std::string text_of(const auto& file) {
    if constexpr (requires { file.string(); }) {
      return file.string();
    } else {
      return std::string(file);
    }
  }

  registration rows_;
};

}  // namespace kerntab
