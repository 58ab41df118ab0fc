# What tests share, included as "support/<name>.h". Calls to the platform belong here.
add_library(gametags_test_support STATIC allocator.c random.c sweep.c test.c text.c threads.c)
gametags_configure(gametags_test_support)
target_include_directories(gametags_test_support PUBLIC ..)
target_link_libraries(gametags_test_support PUBLIC gametags::gametags)
if(is_wasi)
  target_sources(gametags_test_support PRIVATE wasi/cmocka.c)
  target_include_directories(gametags_test_support PUBLIC wasi)
else()
  target_link_libraries(gametags_test_support PUBLIC PkgConfig::cmocka)
endif()

# Real projects' files are read in place, beside the source tree. Their tests skip without them.
cmake_path(SET shared_dir NORMALIZE "${PROJECT_SOURCE_DIR}/../shared")
target_compile_definitions(gametags_test_support PUBLIC "TEST_SHARED_DIR=\"${shared_dir}\"")

if(NOT WIN32 AND NOT is_wasi)
  find_package(Threads REQUIRED)
  target_link_libraries(gametags_test_support PRIVATE Threads::Threads)
endif()
