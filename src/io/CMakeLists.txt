find_package(jansson MODULE REQUIRED)

gametags_add_library(gametags_io io
  asset.c
  csv.c
  declare.c
  decode.c
  findings.c
  fs_posix.c
  ini.c
  json.c
  layout.c
  load.c
  locate.c
  lumina.c
  project.c
  tag_ini.c
  tag_table_asset.c
  tag_table_csv.c
  tag_table_json.c)
target_compile_definitions(gametags_io PRIVATE GT_BUILDING_IO)
target_link_libraries(gametags_io PUBLIC gametags::gametags PRIVATE jansson::jansson)
gametags_use_base(gametags_io)
