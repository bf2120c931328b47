# A project of its own. Point CMAKE_PREFIX_PATH at kerntab, and at PyTorch's folder if that is not
# a system package. -DWITH_CUDA=ON needs a PyTorch that was built for CUDA.
cmake_minimum_required(VERSION 3.25)
project(by_table LANGUAGES CXX)
option(WITH_CUDA "Build the rows on Cuda" OFF)

if(NOT TARGET kerntab::core)
  find_package(kerntab 0.4 CONFIG REQUIRED)
endif()
find_path(TORCH_INCLUDE torch/library.h REQUIRED)
find_library(TORCH_CPU torch_cpu REQUIRED)
find_library(TORCH_C10 c10 REQUIRED)

add_library(by_table SHARED extension.cpp)
target_include_directories(by_table SYSTEM PUBLIC ${TORCH_INCLUDE})
target_link_libraries(by_table PUBLIC kerntab::core ${TORCH_CPU} ${TORCH_C10})

if(WITH_CUDA)
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  find_library(TORCH_CUDA torch_cuda REQUIRED)
  find_library(TORCH_C10_CUDA c10_cuda REQUIRED)
  target_sources(by_table PRIVATE on_cuda.cu)
  target_compile_features(by_table PRIVATE cuda_std_20)
  target_compile_definitions(by_table PUBLIC WITH_CUDA)
  target_link_libraries(by_table PUBLIC CUDA::cudart ${TORCH_CUDA} ${TORCH_C10_CUDA})
endif()

add_executable(check_torch check.cpp)
# The ops register themselves, so the linker sees no use of the library.
target_link_options(check_torch PRIVATE LINKER:--no-as-needed)
target_link_libraries(check_torch PRIVATE by_table)
add_test(NAME torch COMMAND check_torch)
