# Writes the runtime as gametags.h and gametags.c in the folder OUTPUT. SOURCES are its files,
# relative to src.
#
#   cmake -DSOURCES=... -DVERSION=... -DOUTPUT=... -P Amalgamate.cmake
#
# A header goes where it is first included, so none of ours may be included under an #if. A source
# file's macros end with it, but its static names must differ from those of every other file.
cmake_minimum_required(VERSION 3.21)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

# Sets `out` to a file's text, with our own includes filled in from `folder`. An .inc file is a
# template, which is filled in every time.
function(expand out folder name)
  get_property(seen GLOBAL PROPERTY "seen ${folder}/${name}")
  if(seen AND NOT name MATCHES "\\.inc$")
    set(${out} "" PARENT_SCOPE)
    return()
  endif()
  set_property(GLOBAL PROPERTY "seen ${folder}/${name}" TRUE)

  file(READ "${root}/${folder}/${name}" rest)
  string(REGEX REPLACE "#include <gametags/[a-z_]+\\.h>\n" "" rest "${rest}")
  set(text "/* ==== ${folder}/${name} ==== */\n")
  while(rest MATCHES "(^|\n)#include \"([^\"]+)\"[^\n]*\n")
    set(line "${CMAKE_MATCH_0}")
    set(included "${CMAKE_MATCH_2}")
    string(FIND "${rest}" "${line}" start)
    string(LENGTH "${line}" length)
    string(SUBSTRING "${rest}" 0 ${start} before)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${rest}" ${end} -1 rest)
    expand(inner "${folder}" "${included}")
    if(start GREATER 0)
      string(APPEND text "${before}\n")
    endif()
    string(APPEND text "${inner}")
  endwhile()
  set(${out} "${text}${rest}\n" PARENT_SCOPE)
endfunction()

file(READ "${root}/LICENSE" licence)
set(banner "/* The gametags runtime, version ${VERSION}. This file is generated.\n\n${licence}*/\n\n")

expand(header include/gametags gametags.h)
file(WRITE "${OUTPUT}/gametags.h" "${banner}${header}")

# It includes <windows.h>, whose names must not reach the other files.
list(REMOVE_ITEM SOURCES base/sync.c)
list(APPEND SOURCES base/sync.c)

file(READ "${root}/packaging/preamble.c.in" code)
foreach(source IN LISTS SOURCES)
  expand(text src "${source}")
  file(READ "${root}/src/${source}" own)
  string(REGEX MATCHALL "\n#define [A-Za-z0-9_]+" macros "\n${own}")
  list(REMOVE_DUPLICATES macros)
  list(TRANSFORM macros REPLACE "\n#define (.*)" "#undef \\1\n")
  string(APPEND code "${text}" ${macros})
endforeach()
file(WRITE "${OUTPUT}/gametags.c" "${banner}${code}")
