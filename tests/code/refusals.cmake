# Checks what must not compile. SOURCE compiles cleanly as it is. Each of its lines
# `#ifdef CASE /* pattern */` starts a case that must fail, with a first error that has the pattern.
find_program(program ${COMPILER})
if(NOT program)
  message("${COMPILER} is not installed")
  return()
endif()
if(SOURCE MATCHES "\\.cpp\\.in$")
  # Reading the standard headers is most of the work, so it is done once.
  set(language -std=c++17 -fno-exceptions -fno-rtti)
  set(prelude "${CMAKE_CURRENT_BINARY_DIR}/prelude_${COMPILER}.hpp")
  file(WRITE "${prelude}" "#include <iterator>\n#include <utility>\n")
  execute_process(COMMAND "${program}" ${language} -x c++-header "${prelude}" -o "${prelude}.gch"
    COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND language -include "${prelude}" -x c++)
else()
  set(language -x c -std=c11)
endif()
set(ENV{LC_ALL} C)

macro(compile)
  execute_process(COMMAND "${program}" ${language} -fsyntax-only
    "-I${ROOT}/include" "-I${ROOT}/bindings/cpp/include" ${ARGN} "${SOURCE}"
    RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
endmacro()

compile(-Wall -Wextra -Wconversion -Wshadow -Wpedantic -Werror)
if(failed)
  message(FATAL_ERROR "what is right does not compile:\n${output}")
endif()

file(STRINGS "${SOURCE}" cases REGEX "^#ifdef ")
if(NOT cases)
  message(FATAL_ERROR "${SOURCE} has no cases")
endif()
foreach(line IN LISTS cases)
  if(NOT line MATCHES "^#ifdef ([A-Z_]+) /\\* (.+) \\*/$")
    message(FATAL_ERROR "this case has no pattern: ${line}")
  endif()
  set(case "${CMAKE_MATCH_1}")
  set(pattern "${CMAKE_MATCH_2}")
  compile(-D${case} -Werror=deprecated-declarations)
  string(REGEX MATCH "error: [^\n]*" first_error "${output}")
  if(NOT failed OR NOT first_error MATCHES "${pattern}")
    message(SEND_ERROR "${case} should fail with \"${pattern}\":\n${output}")
  endif()
endforeach()
