kerntab_script_test(compatibility stored)

file(GLOB programs CONFIGURE_DEPENDS programs/*.cpp)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE kerntab::encoding)
  kerntab_test(compatibility.${name} compatibility ${name})
endforeach()
