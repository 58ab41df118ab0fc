find_package(Threads REQUIRED)

gametags_add_library(gametags_project project
  check.c
  check_config.c
  check_declarations.c
  check_lines.c
  check_redirects.c
  check_rules.c
  check_unused.c
  check_uses.c
  code_csharp.c
  code_reader.c
  code_scan.c
  code_trees.c
  code_wrappers.c
  diff.c
  disk_${gametags_system}.c
  edit/add.c
  edit/apply.c
  edit/csv_file.c
  edit/document.c
  edit/documents.c
  edit/ini_file.c
  edit/journal.c
  edit/json_file.c
  edit/literals.c
  edit/overlay.c
  edit/patch.c
  edit/plan.c
  edit/remove.c
  edit/rename.c
  edit/tag_file.c
  edit/verify.c
  effect_loops.c
  fingerprint.c
  gen_c.c
  gen_cpp.c
  gen_csharp.c
  gen_file.c
  gen_names.c
  gen_plan.c
  gen_reserved.c
  gen_syntax.c
  generate.c
  scan.c
  scan_assets.c
  scan_effects.c
  scan_list.c
  scan_sources.c
  scan_text.c
  scan_workers.c
  scenario.c
  scenario_parse.c
  scenario_run.c
  scenario_words.c
  threads.c
  timeline.c
  tokenizer.c
  vocabulary.c)
target_compile_definitions(gametags_project PRIVATE GT_BUILDING_PROJECT)
target_link_libraries(gametags_project PUBLIC gametags::io PRIVATE Threads::Threads)
gametags_use_base(gametags_project)

# A shared gametags_io hides its way of reading text files, so this library gets a private copy.
if(BUILD_SHARED_LIBS)
  target_sources(gametags_project PRIVATE
    ../io/asset.c ../io/csv.c ../io/csv_header.c ../io/ini.c
    ../io/decimal.c ../io/decode.c ../io/findings.c ../io/fs_host.c ../io/fs_${gametags_system}.c
    ../io/pattern.c)
endif()
