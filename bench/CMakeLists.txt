set(GAMETAGS_BENCH_TAG_LIST
  "${PROJECT_SOURCE_DIR}/../shared/corpus/expected/Red-Solstice-2-UProject.txt"
  CACHE FILEPATH "A real project's tags to measure too, if present, as `gametags list` prints them")

add_executable(gametags_bench
  battle.c
  data.c
  harness.c
  main.c
  population.c
  probes.c
  rivals/classic.c
  rivals/croaring.c
  suites/ability.c
  suites/apply.c
  suites/broadcast.c
  suites/changes.c
  suites/churn.c
  suites/deltas.c
  suites/effects.c
  suites/formula.c
  suites/frame.c
  suites/handler.c
  suites/has.c
  suites/match.c
  suites/memory.c
  suites/name.c
  suites/prediction.c
  suites/query.c
  suites/rollback.c
  suites/select.c
  suites/size.c)
gametags_configure(gametags_bench)

find_package(Threads REQUIRED)
target_link_libraries(gametags_bench PRIVATE gametags::gametags Threads::Threads)
target_include_directories(gametags_bench PRIVATE .)
target_compile_definitions(gametags_bench PRIVATE
  _POSIX_C_SOURCE=200809L
  BENCH_BUILD="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}, $<CONFIG>"
  BENCH_TAG_LIST="${GAMETAGS_BENCH_TAG_LIST}")

# The library and the baseline are both reached by real calls, as they would be from a game.
set_target_properties(gametags_bench PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)

if(TARGET gametags_io)
  target_sources(gametags_bench PRIVATE suites/load.c suites/net.c
    ../examples/arena/arena.c ../examples/arena/cast.c ../examples/arena/crowd.c)
  target_link_libraries(gametags_bench PRIVATE gametags::io)
  target_compile_definitions(gametags_bench PRIVATE
    BENCH_HAS_IO BENCH_ARENA="${PROJECT_SOURCE_DIR}/examples/arena")
endif()

if(TARGET gametags_project AND NOT CMAKE_CROSSCOMPILING)
  target_sources(gametags_bench PRIVATE game_folder.c language_server.c suites/check.c
    suites/compile.c)
  add_dependencies(gametags_bench gametags_cli)
  target_link_libraries(gametags_bench PRIVATE gametags::project)
  target_compile_definitions(gametags_bench PRIVATE BENCH_COMPILER="${CMAKE_C_COMPILER}"
    BENCH_COMMAND="$<TARGET_FILE:gametags_cli>"
    BENCH_INCLUDE="${PROJECT_SOURCE_DIR}/include"
    BENCH_CPP_INCLUDE="${PROJECT_SOURCE_DIR}/bindings/cpp/include")
endif()

# Releases before 4 are much slower, and would flatter us.
find_package(roaring 4 CONFIG QUIET)
if(roaring_FOUND)
  target_link_libraries(gametags_bench PRIVATE roaring::roaring)
  target_compile_definitions(gametags_bench PRIVATE BENCH_HAS_CROARING)
endif()

find_package(EnTT 3.14 CONFIG QUIET)
if(EnTT_FOUND)
  enable_language(CXX)
  target_sources(gametags_bench PRIVATE rivals/entt.cpp)
  target_link_libraries(gametags_bench PRIVATE EnTT::EnTT)
  target_compile_definitions(gametags_bench PRIVATE BENCH_HAS_ENTT)
endif()

find_package(Lua 5.4 EXACT QUIET)
if(LUA_FOUND)
  target_include_directories(gametags_bench SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
  target_link_libraries(gametags_bench PRIVATE ${LUA_LIBRARIES})
  target_compile_definitions(gametags_bench PRIVATE BENCH_HAS_LUA)
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(GLIB QUIET IMPORTED_TARGET glib-2.0)
endif()
if(GLIB_FOUND)
  target_link_libraries(gametags_bench PRIVATE PkgConfig::GLIB)
  target_compile_definitions(gametags_bench PRIVATE BENCH_HAS_GLIB)
endif()

if(GAMETAGS_TESTS)
  add_test(NAME bench_answers_agree COMMAND gametags_bench --quick)
endif()
