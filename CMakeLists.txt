cmake_minimum_required(VERSION 3.21)
project(gametags VERSION 2.0.0 DESCRIPTION "Gameplay tags for any engine" LANGUAGES C)

option(GAMETAGS_IO "Build the file loaders and the gametags command, which need jansson" ON)
option(GAMETAGS_TESTS "Build the tests, which need cmocka" OFF)
option(GAMETAGS_FUZZ "With the tests, build the fuzzer, which needs clang and sanitizers" OFF)
option(GAMETAGS_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(GAMETAGS_BENCH "Build the benchmark" OFF)
option(GAMETAGS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(GAMETAGS_AMALGAMATED "Build the runtime from the generated gametags.c" OFF)
option(GAMETAGS_WERROR "Treat warnings as errors" OFF)
set(GAMETAGS_SANITIZE "" CACHE STRING "Sanitizers for gcc or clang, such as address,undefined")
set(GAMETAGS_GODOT_HEADER "" CACHE PATH "The folder of gdextension_interface.h, to build the Godot add-on")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

list(PREPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(cmake/Targets.cmake)
include(cmake/GametagsGenerate.cmake)

if(GAMETAGS_SANITIZE)
  add_compile_options(-fsanitize=${GAMETAGS_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer -O1)
  add_link_options(-fsanitize=${GAMETAGS_SANITIZE})
endif()

add_subdirectory(src)
add_subdirectory(bindings/cpp)
add_subdirectory(bindings/imgui)

if(GAMETAGS_GODOT_HEADER)
  add_subdirectory(bindings/godot)
endif()

if(GAMETAGS_INSTALL)
  include(cmake/Install.cmake)
endif()

if(GAMETAGS_EXAMPLES)
  add_subdirectory(examples)
endif()

if(GAMETAGS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(GAMETAGS_BENCH)
  add_subdirectory(bench)
endif()
