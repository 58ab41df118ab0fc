# Temporary folders, which the command's tests use too.
add_library(gametags_test_folder STATIC folder.c folder_${gametags_system}.c)
gametags_configure(gametags_test_folder)
target_link_libraries(gametags_test_folder PUBLIC gametags_test_support)

add_library(gametags_test_loading STATIC loading.c)
gametags_configure(gametags_test_loading)
target_link_libraries(gametags_test_loading PUBLIC gametags::io gametags_test_folder)

foreach(name IN ITEMS tag_ini lumina encodings project load_limits settings config reload host_files)
  gametags_add_test(${name} SOURCES test_${name}.c LIBRARIES gametags_test_loading)
endforeach()

gametags_use_io(test_encodings)

gametags_add_test(tag_table LIBRARIES gametags_test_loading
  SOURCES test_tag_table.c test_tag_table_asset.c test_tag_table_csv.c test_tag_table_json.c)
gametags_add_test(tag_table_corpus SOURCES test_tag_table_corpus.c LIBRARIES gametags_test_loading)

# No public call exposes the rules, so this test reads them from the record.
gametags_use_base(test_config)

foreach(name IN ITEMS effect_file effect_project curve_table curve_corpus)
  gametags_add_test(${name} SOURCES test_${name}.c effect_files.c LIBRARIES gametags_test_loading)
endforeach()
