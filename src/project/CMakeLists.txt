find_package(Threads REQUIRED)

gametags_add_library(gametags_project project
  check/check.c
  check/config.c
  check/declarations.c
  check/lines.c
  check/redirects.c
  check/report.c
  check/rules.c
  check/unused.c
  check/uses.c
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
  edit/names.c
  edit/overlay.c
  edit/patch.c
  edit/placing.c
  edit/plan.c
  edit/remove.c
  edit/rename.c
  edit/tag_file.c
  edit/verify.c
  generate/c.c
  generate/cpp.c
  generate/csharp.c
  generate/file.c
  generate/generate.c
  generate/names.c
  generate/plan.c
  generate/reserved.c
  generate/syntax.c
  registry_lists.c
  scan/assets.c
  scan/code_csharp.c
  scan/code_reader.c
  scan/code_scan.c
  scan/code_trees.c
  scan/code_wrappers.c
  scan/effect_loads.c
  scan/effect_loops.c
  scan/effects.c
  scan/fingerprint.c
  scan/list.c
  scan/scan.c
  scan/source_file.c
  scan/sources.c
  scan/text.c
  scan/tokenizer.c
  scan/vocabulary.c
  scan/workers.c
  scenario/parse.c
  scenario/run.c
  scenario/scenario.c
  scenario/timeline.c
  scenario/words.c
  threads.c)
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
