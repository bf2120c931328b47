pybind11_add_module(kerntab_secrets NO_EXTRAS secrets.cpp)
target_link_libraries(kerntab_secrets PRIVATE kerntab::python kerntab::builtin)
