# [shards]
enable_language(CUDA)
kerntab_define_level(sm80 PLACEMENT Sm80 CUDA_ARCHITECTURES 80)
kerntab_define_level(sm90 PLACEMENT Sm90 CUDA_ARCHITECTURES 90)
kerntab_add_kernels(gpu_kernels CUDA HEADER kernels.hpp SESSION Session LEVELS sm80 sm90 SOURCES devices.cu)
target_compile_options(gpu_kernels PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>)
add_executable(on_gpu main.cpp)
target_link_libraries(on_gpu PRIVATE gpu_kernels)
# [shards]
