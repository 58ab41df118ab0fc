# Runs the arena, which checks its own answers, on one CASE of projects.
cmake_minimum_required(VERSION 3.21)

# The other arguments go to the arena.
function(expect wanted_status pattern)
  execute_process(COMMAND "${ARENA}" ${ARGN}
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL wanted_status OR NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "'${ARGN}' should give ${wanted_status} and \"${pattern}\", but gave "
      "${status}:\n${output}")
  endif()
endfunction()

# Writes a project that declares these tags.
function(write_project)
  list(TRANSFORM ARGN REPLACE "(.+)" "+GameplayTagList=(Tag=\"\\1\")\n")
  file(WRITE "${SCRATCH}/Config/DefaultGameplayTags.ini"
    "[/Script/GameplayTags.GameplayTagsSettings]\n" ${ARGN})
endfunction()

set(played "100,000 entities.*one by one agree")
file(REMOVE_RECURSE "${SCRATCH}")

if(CASE STREQUAL own)
  expect(0 "^\ngametags .*captains got [1-9].* [1-9][0-9,]* abilities started, [1-9][0-9,]* were interrupted, and [1-9].*poison ticked [1-9].*removed it [1-9].*blocked it [1-9].*Sensed +[1-9].*Who is on fire.*one by one agree")
elseif(CASE STREQUAL small)
  write_project(Alone)
  expect(0 "1 tag from 1 file.*${played}" "${SCRATCH}")
  write_project(A B "C.With Space" "D.x&&y" E.1 E.2)
  expect(0 "${played}" "${SCRATCH}/Config/DefaultGameplayTags.ini")
elseif(CASE STREQUAL bad)
  expect(2 "^arena: .*nowhere" "${SCRATCH}/nowhere")
  write_project()
  expect(2 "declares no tags" "${SCRATCH}")
  expect(2 "^Usage" one two)
elseif(IS_DIRECTORY "${CORPUS}")
  file(GLOB projects "${CORPUS}/*")
  foreach(project IN LISTS projects)
    expect(0 "${played}" "${project}")
  endforeach()
else()
  message("Skipped: there is no corpus at ${CORPUS}")
endif()
