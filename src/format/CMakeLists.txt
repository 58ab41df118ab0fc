find_package(jansson MODULE REQUIRED)

add_library(gametags_format OBJECT
  asset.c
  csv.c
  decimal.c
  decode.c
  ini.c)
gametags_configure_part(gametags_format)
target_link_libraries(gametags_format PRIVATE jansson::jansson)
