find_package(jansson MODULE REQUIRED)

add_executable(gametags_cli
  args.c
  help.c
  init.c
  json_output.c
  list.c
  main.c
  output.c
  query.c
  workspace.c)
gametags_configure(gametags_cli)
set_target_properties(gametags_cli PROPERTIES OUTPUT_NAME gametags)
target_link_libraries(gametags_cli PRIVATE gametags::io jansson::jansson)
gametags_use_base(gametags_cli)
