# [flags]
kerntab_add_kernels(sum_kernels HEADER kernels.hpp SESSION Session LEVELS avx2 ONLY_avx2 avx2.cpp SOURCES portable.cpp)
# [flags]
add_executable(intrinsics main.cpp)
target_link_libraries(intrinsics PRIVATE sum_kernels)
