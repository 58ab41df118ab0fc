find_package(jansson MODULE REQUIRED)

add_library(gametags_format OBJECT
  asset.c
  conflict.c
  convert_${gametags_system}.c
  csv.c
  decimal.c
  decode.c
  ini.c
  json.c
  place.c)
gametags_configure_part(gametags_format)
target_link_libraries(gametags_format PRIVATE jansson::jansson)

# Most C libraries have iconv themselves, but macOS has it apart.
if(APPLE)
  set(gametags_converter iconv PARENT_SCOPE)
endif()
