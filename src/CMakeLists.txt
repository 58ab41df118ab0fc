set(base_sources
  base/alloc.c
  base/arena.c
  base/array.c
  base/bits.c
  base/cpu.c
  base/crc.c
  base/error.c
  base/intern.c
  base/intern_probe.c
  base/ledger.c
  base/map.c
  base/nearest.c
  base/pool.c
  base/props.c
  base/sort.c
  base/span.c
  base/sparse.c
  base/sync.c
  base/text.c
  base/utf8.c)

gametags_add_library(gametags gametags
  ${base_sources}
  base/library.c
  name/name_pool.c
  name/spelling.c
  tag/aliases.c
  tag/container.c
  tag/container_match.c
  tag/container_text.c
  tag/declare.c
  tag/lookup.c
  tag/native.c
  tag/picker.c
  tag/registry.c
  tag/scan.c
  tag/scan_neon.c
  tag/scan_portable.c
  tag/scan_x86.c
  tag/tag_name.c
  tag/tag_text.c
  tag/tree.c
  tag/typed.c
  query/builder.c
  query/explain.c
  query/match.c
  query/parse.c
  query/print.c
  query/requirement.c
  query/tokens.c
  query/unreal_text.c
  world/bus.c
  world/change.c
  world/dispatch.c
  world/edit.c
  world/events.c
  world/index.c
  world/kernels_neon.c
  world/kernels_portable.c
  world/kernels_x86.c
  world/listen.c
  world/listeners.c
  world/plan.c
  world/record.c
  world/route.c
  world/select.c
  world/select_lists.c
  world/select_pages.c
  world/world.c
  net/handshake.c
  net/link.c
  net/receiver.c
  net/save_reader.c
  net/save_values.c
  net/save_world.c
  net/save_writer.c
  net/sender.c
  net/sender_books.c
  net/streams.c
  net/table.c
  net/usage.c
  effect/apply.c
  effect/attribute.c
  effect/components/additional_effects.c
  effect/components/asset_tags.c
  effect/components/block_ability_tags.c
  effect/components/chance_to_apply.c
  effect/components/components.c
  effect/components/cues.c
  effect/components/custom_can_apply.c
  effect/components/immunity.c
  effect/components/remove_other.c
  effect/components/source_tag_requirements.c
  effect/components/target_tag_requirements.c
  effect/components/target_tags.c
  effect/define.c
  effect/define_attribute.c
  effect/define_effect.c
  effect/explain.c
  effect/extras.c
  effect/follow.c
  effect/hash.c
  effect/hooks.c
  effect/image.c
  effect/inspect.c
  effect/instance.c
  effect/library.c
  effect/life.c
  effect/load.c
  effect/magnitude.c
  effect/mirror.c
  effect/notices.c
  effect/redefine.c
  effect/save.c
  effect/schedule.c
  effect/setup.c
  effect/setup_parts.c
  effect/snapshot.c
  effect/state.c
  effect/value.c)
target_compile_definitions(gametags PRIVATE GT_BUILDING_RUNTIME)

# The same runtime as gametags.c and gametags.h.
set(amalgamation "${PROJECT_BINARY_DIR}/amalgamation")
get_target_property(runtime_sources gametags SOURCES)
file(GLOB_RECURSE runtime_headers *.h *.inc "${PROJECT_SOURCE_DIR}/include/*.h")
add_custom_command(OUTPUT "${amalgamation}/gametags.c" "${amalgamation}/gametags.h"
  COMMAND "${CMAKE_COMMAND}" "-DSOURCES=${runtime_sources}" "-DVERSION=${PROJECT_VERSION}"
          "-DOUTPUT=${amalgamation}" -P "${PROJECT_SOURCE_DIR}/cmake/Amalgamate.cmake"
  DEPENDS ${runtime_sources} ${runtime_headers} "${PROJECT_SOURCE_DIR}/cmake/Amalgamate.cmake"
          "${PROJECT_SOURCE_DIR}/packaging/preamble.c.in" "${PROJECT_SOURCE_DIR}/LICENSE"
  VERBATIM)
add_custom_target(gametags_amalgamation DEPENDS "${amalgamation}/gametags.c")
if(GAMETAGS_AMALGAMATED)
  set_target_properties(gametags PROPERTIES SOURCES "${amalgamation}/gametags.c")
  add_dependencies(gametags gametags_amalgamation)
endif()

# Effects must round alike on every platform, so no multiply and add may be fused.
if(NOT MSVC)
  target_compile_options(gametags PRIVATE -ffp-contract=off)
endif()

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
  foreach(layer IN ITEMS format io project cli)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt")
      add_subdirectory(${layer})
    endif()
  endforeach()
endif()
