find_package(jansson MODULE REQUIRED)

add_executable(gametags_cli
  add.c
  args.c
  baseline.c
  check.c
  comment.c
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
  refs.c
  remove.c
  rename.c
  sarif.c
  sim.c
  workspace.c)
gametags_configure(gametags_cli)
set_target_properties(gametags_cli PROPERTIES OUTPUT_NAME gametags)
target_link_libraries(gametags_cli PRIVATE gametags::project jansson::jansson)
gametags_use_base(gametags_cli)

# A shared gametags_io hides its way of reading text files, so the command gets a private copy.
if(BUILD_SHARED_LIBS)
  target_sources(gametags_cli PRIVATE ../io/decode.c ../io/fs_posix.c)
endif()
