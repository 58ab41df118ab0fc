find_package(jansson MODULE REQUIRED)

add_executable(gametags_cli
  add.c
  args.c
  baseline.c
  check.c
  comment.c
  console_${gametags_system}.c
  diff.c
  editing.c
  gen.c
  help.c
  init.c
  json_output.c
  list.c
  main.c
  net.c
  net_counts.c
  output.c
  query.c
  query_json.c
  references.c
  refs.c
  remove.c
  rename.c
  sarif.c
  sim.c
  tag_json.c
  timeline_json.c
  ui.c
  workspace.c)
gametags_configure(gametags_cli)
set_target_properties(gametags_cli PROPERTIES OUTPUT_NAME gametags)
target_link_libraries(gametags_cli PRIVATE gametags::project jansson::jansson)
gametags_use_base(gametags_cli)

# A shared gametags_io hides its way of reading text files, so the command gets a private copy.
if(BUILD_SHARED_LIBS)
  target_sources(gametags_cli PRIVATE ../io/decode.c ../project/disk_${gametags_system}.c
    ../io/fs_${gametags_system}.c)
endif()

find_package(civetweb MODULE QUIET)
if(civetweb_FOUND)
  set(page_folder "${PROJECT_SOURCE_DIR}/web/page")
  file(GLOB page_files CONFIGURE_DEPENDS "${page_folder}/*")
  add_custom_command(OUTPUT page.c
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${page_folder}" -DOUTPUT=page.c
            -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    DEPENDS ${page_files} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    VERBATIM)
  target_sources(gametags_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/page.c"
    ui/browse.c ui/edits.c ui/manager.c ui/playground.c ui/scenario.c ui/server.c
    ui/stack.c ui/system_${gametags_system}.c)
  target_compile_definitions(gametags_cli PRIVATE GTI_HAS_MANAGER)
  find_package(Threads REQUIRED)
  target_link_libraries(gametags_cli PRIVATE civetweb::civetweb Threads::Threads)
  if(WIN32)
    target_link_libraries(gametags_cli PRIVATE bcrypt ws2_32)
  endif()
else()
  message(STATUS "civetweb (libcivetweb-dev) was not found, so the command will have no tag manager")
endif()
