add_library(gametags_test_command STATIC command.c)
gametags_configure(gametags_test_command)
target_compile_definitions(gametags_test_command PRIVATE
  "TEST_COMMAND_PATH=\"$<TARGET_FILE:gametags_cli>\"")
target_link_libraries(gametags_test_command PUBLIC gametags_test_folder)
add_dependencies(gametags_test_command gametags_cli)

foreach(name IN ITEMS usage init list query net sim check refs edit corpus)
  gametags_add_test(cli_${name} SOURCES test_${name}.c LIBRARIES gametags_test_command)
endforeach()
foreach(name IN ITEMS sim check)
  target_compile_definitions(test_cli_${name} PRIVATE "TEST_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
endforeach()

find_package(jansson MODULE REQUIRED)
target_link_libraries(test_cli_check PRIVATE jansson::jansson)
