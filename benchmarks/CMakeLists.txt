find_package(benchmark CONFIG QUIET)
if(NOT benchmark_FOUND OR NOT TARGET kerntab::kerntab)
  message(STATUS "kerntab: left out the run-time benchmarks, which need Google Benchmark and the tensors")
  return()
endif()

add_library(bench_main OBJECT EXCLUDE_FROM_ALL support/main.cpp)
target_link_libraries(bench_main PUBLIC benchmark::benchmark Threads::Threads)
target_include_directories(bench_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

add_executable(bench_kerntab EXCLUDE_FROM_ALL tensor/kerntab.cpp tensor/products.cpp ops/kerntab.cpp dynamic/kerntab.cpp dynamic/standard.cpp)
target_link_libraries(bench_kerntab PRIVATE bench_main kerntab::kerntab)

add_executable(bench_large EXCLUDE_FROM_ALL dynamic/large.cpp)
target_link_libraries(bench_large PRIVATE bench_main kerntab::core)

add_executable(bench_bind EXCLUDE_FROM_ALL bind/lookups.cpp)
target_link_libraries(bench_bind PRIVATE bench_main kerntab::core)
kerntab_add_kernels(planned_kernels HEADER ../examples/engine/kernels.hpp SESSION engine::Session LEVELS avx2 avx512)
set_target_properties(planned_kernels PROPERTIES EXCLUDE_FROM_ALL ON)
add_executable(bench_engine EXCLUDE_FROM_ALL bind/engine.cpp)
target_link_libraries(bench_engine PRIVATE bench_main planned_kernels)

# Peers are optional, and only this target builds them. run.py reports one that is not there.
add_custom_target(benchmarks DEPENDS bench_kerntab bench_large bench_bind bench_engine)
function(kerntab_peer name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(bench_${name} PRIVATE bench_main)
  # The library finds its vector code at run time; a peer gets it from the compiler.
  target_compile_options(bench_${name} PRIVATE -march=native)
  add_dependencies(benchmarks bench_${name})
endfunction()

if(pybind11_FOUND)
  pybind11_add_module(bench_ops EXCLUDE_FROM_ALL NO_EXTRAS python/ops.cpp)
  target_link_libraries(bench_ops PRIVATE kerntab::python)
  set_target_properties(bench_ops PROPERTIES LIBRARY_OUTPUT_DIRECTORY python)
  add_dependencies(benchmarks bench_ops)
endif()

if(TARGET kerntab::net)
  add_executable(transfer EXCLUDE_FROM_ALL net/transfer.cpp)
  target_link_libraries(transfer PRIVATE kerntab::net)
  target_include_directories(transfer PRIVATE ${PROJECT_SOURCE_DIR}/src)
  add_dependencies(benchmarks transfer)
endif()

find_package(Eigen3 CONFIG QUIET)
if(Eigen3_FOUND)
  kerntab_peer(eigen tensor/eigen.cpp tensor/eigen_products.cpp)
  target_link_libraries(bench_eigen PRIVATE Eigen3::Eigen)
endif()

find_path(XTENSOR_INCLUDE xtensor/xstrided_view.hpp)
if(XTENSOR_INCLUDE)
  kerntab_peer(xtensor tensor/xtensor.cpp)
  target_include_directories(bench_xtensor SYSTEM PRIVATE ${XTENSOR_INCLUDE})
endif()

# Boost 1.90 or later, which ./dev bench fetches from conda-forge when it has micromamba.
find_path(OPENMETHOD_INCLUDE boost/openmethod.hpp HINTS ${PROJECT_BINARY_DIR}/boost/include)
if(OPENMETHOD_INCLUDE)
  kerntab_peer(openmethod dynamic/openmethod.cpp)
  target_include_directories(bench_openmethod SYSTEM PRIVATE ${OPENMETHOD_INCLUDE})
  # Callgrind, which counts its instructions, cannot run AVX-512.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    target_compile_options(bench_openmethod PRIVATE -mno-avx512f)
  endif()
endif()

# ./dev bench fetches it from conda-forge too.
find_library(ARROW_COMPUTE arrow_compute HINTS ${PROJECT_BINARY_DIR}/arrow/lib)
if(ARROW_COMPUTE)
  cmake_path(GET ARROW_COMPUTE PARENT_PATH arrow_folder)
  kerntab_peer(arrow bind/arrow.cpp)
  target_include_directories(bench_arrow SYSTEM PRIVATE ${arrow_folder}/../include)
  target_link_directories(bench_arrow PRIVATE ${arrow_folder})
  target_link_libraries(bench_arrow PRIVATE arrow_compute arrow)
endif()

find_path(TORCH_INCLUDE torch/library.h)
find_library(TORCH_CPU torch_cpu)
find_library(TORCH_C10 c10)
if(TORCH_INCLUDE AND TORCH_CPU AND TORCH_C10)
  kerntab_peer(libtorch tensor/libtorch.cpp dynamic/c10.cpp)
  target_include_directories(bench_libtorch SYSTEM PRIVATE ${TORCH_INCLUDE})
  target_link_libraries(bench_libtorch PRIVATE ${TORCH_CPU} ${TORCH_C10})
endif()
