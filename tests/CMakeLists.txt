find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(simd_paths portable sse2 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  set(simd_paths portable neon)
else()
  set(simd_paths portable)
endif()

add_subdirectory(support)

# Tests of what surrounds the code: the scripts, the examples and the installed package.
if(UNIX)
  add_subdirectory(scripts)
endif()
if(TARGET gametags_arena)
  add_subdirectory(examples)
endif()
if(GAMETAGS_INSTALL AND NOT GAMETAGS_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(package)
endif()

# Builds the program test_<name> and registers it as <name>, or with EVERY_SIMD_PATH as
# <name>.<path> for each vector path. A program that exits with 77 was skipped.
#
#   gametags_add_test(name SOURCES ... [LIBRARIES ...] [LABELS ...] [EVERY_SIMD_PATH])
function(gametags_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EVERY_SIMD_PATH "" "SOURCES;LIBRARIES;LABELS")
  add_executable(test_${name} ${arg_SOURCES})
  gametags_configure(test_${name})
  target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES} gametags_test_support)

  if(arg_EVERY_SIMD_PATH)
    set(tests "")
    foreach(path IN LISTS simd_paths)
      add_test(NAME ${name}.${path} COMMAND test_${name})
      set_tests_properties(${name}.${path} PROPERTIES ENVIRONMENT GAMETAGS_SIMD=${path})
      list(APPEND tests ${name}.${path})
    endforeach()
  else()
    add_test(NAME ${name} COMMAND test_${name})
    set(tests ${name})
  endif()
  set_tests_properties(${tests} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${arg_LABELS}" TIMEOUT 600)
endfunction()

add_subdirectory(runtime)
if(GAMETAGS_IO)
  add_subdirectory(io)
  add_subdirectory(cli)
  add_subdirectory(docs)
endif()
