# [shards]
enable_language(CUDA)
kerntab_add_kernels(gpu_kernels CUDA HEADER kernels.hpp SESSION Session SOURCES available.cu)
add_executable(on_gpu main.cpp)
target_link_libraries(on_gpu PRIVATE gpu_kernels)
# [shards]
