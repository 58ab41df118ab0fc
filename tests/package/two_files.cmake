# Uses gametags.c and gametags.h with nothing else at hand.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

file(COPY "${FILES}/" DESTINATION "${SCRATCH}/gametags")
set(here WORKING_DIRECTORY "${SCRATCH}")
run("${COMPILER}" -std=c11 -Wall -Wextra -Wconversion -Wshadow -Wpedantic -Werror
  -c gametags/gametags.c ${here})
run("${COMPILER}" -std=c11 -I. consumer/use_runtime.c gametags.o -pthread -o use_runtime ${here})
run("${SCRATCH}/use_runtime")

if(UNIX)
  file(COPY "${FILES}/" DESTINATION "${SCRATCH}/vendor/gametags")
  follow_sh_block(1)
endif()

execute_process(COMMAND "${COMPILER}" -ffast-math -E gametags/gametags.c ${here}
  OUTPUT_QUIET ERROR_VARIABLE errors)
if(NOT errors MATCHES "effects need exact floating point")
  message(FATAL_ERROR "-ffast-math was not refused: ${errors}")
endif()

# What precedes the runtime's code must stop a compiler that is keen to fuse.
if(PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(fusing -mfma)
endif()
file(READ "${FILES}/gametags.c" code)
string(FIND "${code}" "/* ==== src/" start)
string(SUBSTRING "${code}" 0 ${start} preamble)
file(WRITE "${SCRATCH}/gametags/probe.c"
  "${preamble}float probe(float a, float b, float c) { return a * b + c; }\n")
execute_process(COMMAND "${COMPILER}" -O2 ${fusing} -S -o - gametags/probe.c ${here}
  OUTPUT_VARIABLE assembly COMMAND_ERROR_IS_FATAL ANY)
if(assembly MATCHES "fmadd" OR NOT assembly MATCHES "mul")
  message(FATAL_ERROR "A multiply and an add were fused:\n${assembly}")
endif()

file(REMOVE_RECURSE "${SCRATCH}")
