// The built-in ops and types as the Python module `kerntab_secrets`.

#include <kerntab/python.hpp>
#include <kerntab/python/bind_builtin_types.hpp>

using Session = kerntab::linked_session<kerntab::builtin>;

PYBIND11_MODULE(kerntab_secrets, module) {
  kerntab::bind_builtin_types<Session>(module);
  kerntab::bind_ops<Session>(module,
                             {.releases_gil = [](const kerntab::row_info&) { return true; }});
}
