gametags_add_library(gametags_project project
  gen_c.c
  gen_cpp.c
  gen_file.c
  gen_names.c
  gen_plan.c
  gen_reserved.c
  gen_syntax.c
  generate.c
  scenario.c
  scenario_parse.c
  scenario_run.c
  scenario_words.c
  timeline.c)
target_compile_definitions(gametags_project PRIVATE GT_BUILDING_PROJECT)
target_link_libraries(gametags_project PUBLIC gametags::io)
gametags_use_base(gametags_project)

# A shared gametags_io hides its way of reading text files, so this library gets a private copy.
if(BUILD_SHARED_LIBS)
  target_sources(gametags_project PRIVATE
    ../io/decimal.c ../io/decode.c ../io/fs_host.c ../io/fs_posix.c)
endif()
