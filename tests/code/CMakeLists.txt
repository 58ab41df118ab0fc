# Tags in code.
add_library(gametags_test_archived STATIC archived.c)
gametags_configure(gametags_test_archived)
target_link_libraries(gametags_test_archived PUBLIC gametags::gametags)

gametags_add_test(native SOURCES native.c defined.c LIBRARIES gametags_test_archived)
if(is_wasi) # which has no C++
  return()
endif()
gametags_add_test(link_order_first SOURCES early.cpp defined.c LIBRARIES gametags::cpp)
gametags_add_test(link_order_last SOURCES defined.c early.cpp LIBRARIES gametags::cpp)
gametags_add_test(literals SOURCES literals.cpp extension.cpp LIBRARIES gametags::cpp)
gametags_add_test(typed_with_layer SOURCES typed_with_layer.cpp LIBRARIES gametags::cpp)
gametags_add_test(first_use SOURCES first_use.cpp defined.c LIBRARIES gametags::cpp LABELS threads)
if(NOT MSVC)
  target_compile_options(test_literals PRIVATE -fno-exceptions -fno-rtti)
endif()

if(CMAKE_CROSSCOMPILING)
  return()
endif()

# What must not compile, under each compiler that is installed.
foreach(compiler IN ITEMS gcc clang)
  foreach(language IN ITEMS c cpp)
    set(name refusals_${language}_${compiler})
    add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -DCOMPILER=${compiler}
      "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/refusals.${language}.in" "-DROOT=${PROJECT_SOURCE_DIR}"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/refusals.cmake")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "is not installed")
  endforeach()
endforeach()

# A program and its plug-in, which share the library or each have a copy.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(gametags_test_plugin MODULE plugin.c plugin_literals.cpp)
  gametags_configure(gametags_test_plugin)
  target_link_libraries(gametags_test_plugin PRIVATE gametags::cpp)
  gametags_add_test(unload SOURCES unload.c LIBRARIES ${CMAKE_DL_LIBS})
  target_compile_definitions(test_unload PRIVATE "PLUGIN_PATH=\"$<TARGET_FILE:gametags_test_plugin>\"")
  add_dependencies(test_unload gametags_test_plugin)
endif()
