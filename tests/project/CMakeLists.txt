gametags_add_test(scenario SOURCES test_scenario.c LIBRARIES gametags::project)
