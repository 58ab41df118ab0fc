# The one shared library that the C# assembly calls: the runtime, the file loaders and jansson.
# Its name differs from GameTags.dll by more than case, since the two can share a folder.
cmake_minimum_required(VERSION 3.21)
project(gametags_native LANGUAGES C)

set(BUILD_SHARED_LIBS OFF)
add_subdirectory(../../.. gametags EXCLUDE_FROM_ALL)

# Both parts export their public names, and neither imports the other's.
foreach(part IN ITEMS gametags gametags_io)
  target_compile_definitions(${part} PRIVATE GT_SHARED GT_BUILDING_RUNTIME)
endforeach()

add_library(gametags_native SHARED $<TARGET_OBJECTS:gametags> $<TARGET_OBJECTS:gametags_io>)
target_link_libraries(gametags_native PRIVATE gametags::io)
if(WIN32)
  set_target_properties(gametags_native PROPERTIES PREFIX "")
elseif(NOT APPLE)
  target_link_options(gametags_native PRIVATE
    LINKER:--exclude-libs,ALL LINKER:--no-undefined LINKER:-Bsymbolic)
endif()
if(NOT MSVC AND NOT APPLE)
  target_link_options(gametags_native PRIVATE $<$<CONFIG:Release>:-s>)
endif()
