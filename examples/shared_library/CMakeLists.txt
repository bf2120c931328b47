# The rows of examples/linked, as a .so or a DLL that exports those rows and nothing else.

# [shared]
kerntab_add_kernels(word_rows SHARED HEADER ../linked/kernels.hpp SESSION words::Session SOURCES ../linked/kernels.cpp)
set_target_properties(word_rows PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
add_executable(shared_words ../linked/main.cpp)
target_link_libraries(shared_words PRIVATE word_rows)
# [shared]
set_target_properties(word_rows shared_words PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
