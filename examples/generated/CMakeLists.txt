# A whole project: from a table file to a running program.
cmake_minimum_required(VERSION 3.22)
project(shapes LANGUAGES CXX)

if(NOT TARGET kerntab::core)
  find_package(kerntab REQUIRED COMPONENTS core generator)
endif()

# [generate]
add_executable(shapes main.cpp)
target_link_libraries(shapes PRIVATE kerntab::core)
kerntab_generate(shapes OUTPUT shapes_table.hpp TABLES shapes.csv
                 NAMESPACE shapes INCLUDES types.hpp KERNELS kernels.hpp TYPES Number=double)
# [generate]
