# [flags]
set_source_files_properties(avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
kerntab_add_kernels(sum_kernels HEADER kernels.hpp SESSION Session SOURCES avx2.cpp portable.cpp)
# [flags]
add_executable(intrinsics main.cpp)
target_link_libraries(intrinsics PRIVATE sum_kernels)
