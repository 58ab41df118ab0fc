set(base_sources
  base/alloc.c
  base/arena.c
  base/array.c
  base/cpu.c
  base/error.c
  base/intern.c
  base/map.c
  base/nearest.c
  base/props.c
  base/span.c
  base/sync.c
  base/text.c
  base/utf8.c)

gametags_add_library(gametags gametags
  ${base_sources}
  base/library.c)
target_compile_definitions(gametags PRIVATE GT_BUILDING_RUNTIME)

if(NOT WIN32 AND NOT CMAKE_SYSTEM_NAME STREQUAL "WASI")
  find_package(Threads REQUIRED)
  target_link_libraries(gametags PRIVATE Threads::Threads)
endif()

if(BUILD_SHARED_LIBS)
  add_library(gametags_base STATIC EXCLUDE_FROM_ALL ${base_sources})
  gametags_configure(gametags_base)
  target_include_directories(gametags_base PRIVATE . "${PROJECT_SOURCE_DIR}/include")
  set_target_properties(gametags_base PROPERTIES
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
endif()

if(GAMETAGS_IO)
  foreach(layer IN ITEMS io cli)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt")
      add_subdirectory(${layer})
    endif()
  endforeach()
endif()
