# The generator. It needs only the core, and so no tensor and no protocol.
file(GLOB table_sources CONFIGURE_DEPENDS tables/*.cpp)
list(FILTER table_sources EXCLUDE REGEX "/options.cpp$")
add_library(kerntab_tables STATIC ${table_sources} output.cpp)
target_include_directories(kerntab_tables PUBLIC .)
target_link_libraries(kerntab_tables PUBLIC kerntab::core Iconv::Iconv PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(kerntab_tables PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)

file(READ tables/matrix_page.html page)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tables/matrix_page.html)
file(CONFIGURE OUTPUT matrix_page.hpp @ONLY CONTENT
     "#include <string_view>\ninline constexpr std::string_view matrix_page = R\"page(@page@)page\";\n")
target_include_directories(kerntab_tables PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_library(kerntab_main OBJECT EXCLUDE_FROM_ALL main.cpp tables/options.cpp)
target_link_libraries(kerntab_main PRIVATE kerntab_tables CLI11::CLI11)
# Not -O0: these come first in the link, so the whole program gets their copies of inline functions.
target_compile_options(kerntab_main PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
target_compile_definitions(kerntab_main PRIVATE KERNTAB_PROGRAM_VERSION="${PROJECT_VERSION}")

# Files that include the same heavy headers are compiled, and linted, as one.
set_target_properties(kerntab_tables kerntab_main PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

if(KERNTAB_BUILD_GENERATOR OR KERNTAB_BUILD_PROGRAM)
  add_executable(kerntab_generator alone.cpp $<TARGET_OBJECTS:kerntab_main>)
  add_executable(kerntab::generator ALIAS kerntab_generator)
  target_link_libraries(kerntab_generator PRIVATE kerntab_tables)
  set_target_properties(kerntab_generator PROPERTIES OUTPUT_NAME kerntab-gen RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
