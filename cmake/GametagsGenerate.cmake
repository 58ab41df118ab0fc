# Writes a project's tags as a header before a target is built, and puts the header's folder on the
# target's include path.
#
#   gametags_generate(target LANG c|cpp OUTPUT file [PROJECT path] [PREFIX p] [ROOT tag])
#
# OUTPUT is relative to the current build folder, and PROJECT to the current source folder, which is
# its default. GAMETAGS_COMMAND names the program, for a cross build.
include_guard(GLOBAL)

function(gametags_generate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LANG;OUTPUT;PROJECT;PREFIX;ROOT" "")
  if(NOT arg_LANG OR NOT arg_OUTPUT OR DEFINED arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: gametags_generate(target LANG c|cpp OUTPUT file "
      "[PROJECT path] [PREFIX p] [ROOT tag])")
  endif()

  if(NOT GAMETAGS_COMMAND AND TARGET gametags_cli AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
    set(command gametags_cli)
  else()
    set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    if(NOT CMAKE_CROSSCOMPILING)
      set(installed "${here}/../../../bin" "${here}/../../../../bin")
    endif()
    find_program(GAMETAGS_COMMAND gametags HINTS ${installed} REQUIRED
      DOC "The gametags command, built for this machine")
    set(command "${GAMETAGS_COMMAND}")
  endif()

  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(project "${arg_PROJECT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
  get_filename_component(folder "${output}" DIRECTORY)
  set(options "")
  if(DEFINED arg_PREFIX)
    list(APPEND options "--prefix=${arg_PREFIX}")
  endif()
  if(DEFINED arg_ROOT)
    list(APPEND options "--root=${arg_ROOT}")
  endif()

  # It runs in every build, since no list of inputs could name a tag file that is yet to be added.
  # An unchanged header is not touched, so nothing is compiled again.
  string(MD5 hash "${output}")
  string(SUBSTRING ${hash} 0 8 hash)
  add_custom_target(${target}_tags_${hash}
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${command}" -p "${project}" gen --lang "${arg_LANG}" -o "${output}" ${options}
    BYPRODUCTS "${output}"
    COMMENT "Checking ${arg_OUTPUT} against the tags"
    VERBATIM)
  add_dependencies(${target} ${target}_tags_${hash})

  get_target_property(type ${target} TYPE)
  set(scope PUBLIC)
  if(type STREQUAL "INTERFACE_LIBRARY")
    set(scope INTERFACE)
  endif()
  target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${folder}>")
endfunction()
