kerntab_script_test(codegen builtin)

if(EXISTS ${KERNTAB_SHARED_DATA}/indexing-tables.txt)
  add_executable(indexing_tables indexing_tables.cpp)
  target_link_libraries(indexing_tables PRIVATE kerntab::kerntab)
  kerntab_generate(indexing_tables OUTPUT indexing.hpp TABLES ${KERNTAB_SHARED_DATA}/indexing-tables.txt
                   INCLUDES <kerntab/kerntab.hpp> USING kerntab KERNELS indexing_kernels.hpp)
endif()
