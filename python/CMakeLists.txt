# The package `kerntab`. The build folder's copy links to the sources, so an edit needs no build.
pybind11_add_module(kerntab_native NO_EXTRAS native.cpp)
target_link_libraries(kerntab_native PRIVATE kerntab::python kerntab::math_compiled kerntab::net)
target_compile_options(kerntab_native PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
target_link_options(kerntab_native PRIVATE $<$<CONFIG:Release>:-s> LINKER:--exclude-libs,ALL)
set_target_properties(kerntab_native PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY kerntab)

file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} kerntab/*)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/kerntab)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${CMAKE_CURRENT_BINARY_DIR}/${module} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS kerntab_native DESTINATION kerntab)
endif()
