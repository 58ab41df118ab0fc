cmake_minimum_required(VERSION 3.21)
project(gametags VERSION 1.0.0 DESCRIPTION "Gameplay tags for any engine" LANGUAGES C)

option(GAMETAGS_IO "Build the file loaders and the gametags command, which need jansson" ON)
option(GAMETAGS_TESTS "Build the tests, which need cmocka" OFF)
option(GAMETAGS_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(GAMETAGS_BENCH "Build the benchmark" OFF)
option(GAMETAGS_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/Targets.cmake)

add_subdirectory(src)
if(GAMETAGS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
