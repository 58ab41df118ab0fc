gametags_add_test(scenario SOURCES test_scenario.c LIBRARIES gametags::project)
gametags_add_test(check SOURCES test_check.c test_check_codes.c
  LIBRARIES gametags::project gametags_test_folder)

gametags_add_test(scan LABELS threads LIBRARIES gametags::project gametags_test_loading
  SOURCES scanning.c test_scan.c test_scan_files.c test_scan_spellings.c test_scan_wrappers.c
          test_tokenizer.c)
target_include_directories(test_scan PRIVATE ../io)
