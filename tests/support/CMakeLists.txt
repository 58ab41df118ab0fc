# What tests share, included as "support/<name>.h". Calls to the platform belong here.
add_library(gametags_test_support STATIC allocator.c random.c sweep.c test.c text.c threads.c)
gametags_configure(gametags_test_support)
target_include_directories(gametags_test_support PUBLIC ..)
target_link_libraries(gametags_test_support PUBLIC gametags::gametags PkgConfig::cmocka)

# Real projects' files are read in place, beside the source tree. Their tests skip without them.
cmake_path(SET shared_dir NORMALIZE "${PROJECT_SOURCE_DIR}/../shared")
target_compile_definitions(gametags_test_support PUBLIC "TEST_SHARED_DIR=\"${shared_dir}\"")

if(NOT WIN32 AND NOT CMAKE_SYSTEM_NAME STREQUAL "WASI")
  find_package(Threads REQUIRED)
  target_link_libraries(gametags_test_support PRIVATE Threads::Threads)
endif()
