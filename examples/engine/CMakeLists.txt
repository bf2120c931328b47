# A small query engine. With -DENGINE_ROW_LOG=FILE it has only the rows that the file names.
cmake_minimum_required(VERSION 3.22)
project(engine LANGUAGES CXX)

if(NOT TARGET kerntab::core)
  find_package(kerntab REQUIRED COMPONENTS core)
endif()

if(ENGINE_ROW_LOG)
  set(trimming ROW_LOG ${ENGINE_ROW_LOG})
endif()
kerntab_add_kernels(engine_kernels HEADER kernels.hpp SESSION engine::Session LEVELS avx2 avx512 ${trimming})
add_executable(engine main.cpp)
target_link_libraries(engine PRIVATE engine_kernels)
