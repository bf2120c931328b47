# Optimising these would only slow the build. The two that do real work ask for more.
add_compile_options(-O0)

function(kerntab_example name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

kerntab_example(demo kerntab::kerntab)
kerntab_example(first_table kerntab::core)
kerntab_example(first_family kerntab::core)
kerntab_example(first_slice kerntab::builtin)
kerntab_example(tables kerntab::core)
kerntab_example(layers kerntab::core)
kerntab_example(mistakes kerntab::core)
kerntab_example(tensors kerntab::kerntab)
kerntab_example(extending kerntab::kerntab)
kerntab_example(transpose kerntab::kerntab)
kerntab_example(recipes kerntab::core)
kerntab_example(runtime kerntab::kerntab)
kerntab_example(tracing kerntab::builtin)

add_library(words_plugin MODULE plugin/words_plugin.cpp)
add_executable(plugin_host plugin/plugin_host.cpp)
foreach(target words_plugin plugin_host)
  target_link_libraries(${target} PRIVATE kerntab::kerntab)
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden PREFIX "")
endforeach()

add_executable(inference inference/main.cpp)
target_link_libraries(inference PRIVATE kerntab::core)
# No fused products, so that every level of processor rounds alike.
target_compile_options(inference PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3> -ffp-contract=off)

kerntab_example(loader kerntab::core)
add_subdirectory(dispatch)

# The core promises to work without either.
foreach(target tables layers loader versions)
  target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
endforeach()

find_package(CLI11 CONFIG QUIET)
if(CLI11_FOUND)
  kerntab_example(slice_npy kerntab::builtin CLI11::CLI11)
  target_compile_options(slice_npy PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
else()
  message(STATUS "kerntab: CLI11 was not found, so slice_npy is left out")
endif()

if(TARGET kerntab::encoding)
  add_executable(convert_devices devices/main.cpp)
  target_link_libraries(convert_devices PRIVATE kerntab::encoding)
endif()

if(TARGET kerntab::net)
  kerntab_example(party kerntab::net)
endif()

if(TARGET kerntab::math)
  kerntab_example(protocol kerntab::math)
endif()

if(TARGET kerntab::program AND TARGET kerntab::encoding)
  kerntab_example(secret_scores kerntab::math_compiled)
  kerntab_example(service kerntab::math_compiled kerntab::encoding)
endif()

add_subdirectory(linked)
add_subdirectory(shared_library)
add_subdirectory(small_runtime)

if(TARGET kerntab::program)
  add_subdirectory(generated)
  kerntab_example(trimmed kerntab::kerntab)
  kerntab_generate(trimmed OUTPUT selected.hpp PROGRAMS secret_column.moose)
endif()

if(pybind11_FOUND)
  add_subdirectory(python)
else()
  message(STATUS "kerntab: pybind11 was not found, so the Python example is left out")
endif()
