find_package(jansson MODULE REQUIRED)

gametags_add_library(gametags_io io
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
  tag_ini.c)
target_compile_definitions(gametags_io PRIVATE GT_BUILDING_IO)
target_link_libraries(gametags_io PUBLIC gametags::gametags PRIVATE jansson::jansson)
gametags_use_base(gametags_io)
