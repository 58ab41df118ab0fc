find_package(jansson MODULE REQUIRED)

gametags_add_library(gametags_io io
  asset.c
  config.c
  csv.c
  csv_header.c
  curve_table.c
  curve_table_csv.c
  curve_table_json.c
  decimal.c
  declare.c
  decode.c
  effect_file.c
  effect_project.c
  finding_text.c
  findings.c
  fs_host.c
  fs_${gametags_system}.c
  glob.c
  ini.c
  ini_arrays.c
  json.c
  layout.c
  listed.c
  load.c
  locate.c
  lumina.c
  net_table.c
  pattern.c
  project.c
  record.c
  tag_ini.c
  tag_table_asset.c
  tag_table_csv.c
  tag_table_json.c
  value_tree.c)
target_compile_definitions(gametags_io PRIVATE GT_BUILDING_IO)
target_link_libraries(gametags_io PUBLIC gametags::gametags PRIVATE jansson::jansson)
gametags_use_base(gametags_io)
