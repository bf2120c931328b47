include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/kerntab)
set(components core kerntab math encoding net python generator program)
if(TARGET kerntab_program)
  list(APPEND components builtin math_compiled)
endif()
foreach(component IN LISTS components)
  if(TARGET kerntab_${component})
    set_target_properties(kerntab_${component} PROPERTIES EXPORT_NAME ${component} EXCLUDE_FROM_ALL OFF)
    install(TARGETS kerntab_${component} EXPORT ${component})
    install(EXPORT ${component} NAMESPACE kerntab:: DESTINATION ${package_folder})
  endif()
endforeach()
if(TARGET kerntab_net_program)
  install(TARGETS kerntab_net_program)
endif()
install(DIRECTORY include/kerntab TYPE INCLUDE)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

configure_package_config_file(cmake/kerntabConfig.cmake.in package/kerntabConfig.cmake INSTALL_DESTINATION ${package_folder})
# Every version serves the programs that were written for an earlier one.
write_basic_package_version_file(package/kerntabConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/package/kerntabConfig.cmake ${PROJECT_BINARY_DIR}/package/kerntabConfigVersion.cmake
              cmake/kerntab_add_kernels.cmake cmake/kerntab_generate.cmake cmake/kerntab_isolate.cmake
              DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  include(CPack)
endif()
