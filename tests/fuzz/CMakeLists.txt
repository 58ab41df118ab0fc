# Each name is a file in targets/ that defines fuzz_<name>.
set(targets
  asset_map
  asset_names
  asset_table
  container_text
  csv
  csv_table
  curve_csv
  curve_json
  decode
  edit_journal
  effect_file
  filter_text
  formula
  godot_file
  json
  json_table
  lumina
  net_container
  net_counts
  net_delta
  net_delta_ack
  net_hello
  net_names
  net_tag
  net_token_acks
  other_text
  project_ini
  query_text
  query_tokens
  save_combat
  save_container
  save_query
  save_tag
  save_world
  scenario
  source_code
  tag_edit
  tag_ini
  tag_name
  tag_text)

list(TRANSFORM targets REPLACE ".+" "targets/\\0.c" OUTPUT_VARIABLE sources)
list(TRANSFORM targets REPLACE ".+" "X(\\0)" OUTPUT_VARIABLE entries)
list(JOIN entries " " entries)
file(CONFIGURE OUTPUT target_list.h CONTENT "#define FUZZ_EACH_TARGET(X) @entries@\n" @ONLY)

add_library(gametags_fuzz_targets STATIC effect_files.c fuzz.c loads.c queries.c saves.c scans.c wire.c
  ${sources})
gametags_configure(gametags_fuzz_targets)
gametags_use_io(gametags_fuzz_targets)
target_include_directories(gametags_fuzz_targets
  PUBLIC . "${PROJECT_SOURCE_DIR}/src" PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(gametags_fuzz_targets PUBLIC gametags::project gametags_test_effect gametags_test_folder)

gametags_add_test(fuzz_seeds SOURCES test_seeds.c LIBRARIES gametags_fuzz_targets)

if(GAMETAGS_FUZZ)
  foreach(library IN ITEMS gametags gametags_format gametags_io_helpers gametags_io gametags_project)
    target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
    target_link_options(${library} PUBLIC -fsanitize=fuzzer-no-link)
  endforeach()
  add_executable(gametags_fuzz libfuzzer.c)
  gametags_configure(gametags_fuzz)
  target_link_libraries(gametags_fuzz PRIVATE gametags_fuzz_targets)
  target_link_options(gametags_fuzz PRIVATE -fsanitize=fuzzer)
endif()
