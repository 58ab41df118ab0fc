gametags_add_test(scenario SOURCES test_scenario.c LIBRARIES gametags::project)
gametags_add_test(check SOURCES test_check.c test_check_codes.c
  LIBRARIES gametags::project gametags_test_folder)
