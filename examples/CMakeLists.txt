# These need only the tables. Optimising them would only slow the build; those that do real work ask for more.
add_compile_options(-O0)

function(kerntab_example name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

foreach(name indexing first_table tables layers mistakes recipes loader)
  kerntab_example(${name} kerntab::core)
endforeach()

# [levels]
kerntab_add_kernels(inference_kernels HEADER inference/kernels.hpp SESSION inference::Session LEVELS avx2 avx512)
add_executable(inference inference/main.cpp)
target_link_libraries(inference PRIVATE inference_kernels)
# [levels]
# No fused products, so that every level of processor rounds alike.
target_compile_options(inference_kernels PUBLIC $<$<NOT:$<CONFIG:Debug>>:-O3> -ffp-contract=off)

add_subdirectory(dispatch)
add_subdirectory(engine)
add_subdirectory(linked)
add_subdirectory(plugin)
add_subdirectory(shared_library)
add_subdirectory(small_runtime)

# The core promises to work without either.
foreach(target tables layers loader versions)
  target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
endforeach()

if(TARGET kerntab::generator)
  add_subdirectory(generated)
endif()
if(TARGET kerntab::kerntab)
  add_subdirectory(secure)
endif()
