# Runs PROGRAM, which must succeed and, if EXPECTED names a file, print just that.
execute_process(COMMAND "${PROGRAM}" OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
if(EXPECTED)
  file(READ "${EXPECTED}" expected)
  if(NOT output STREQUAL expected)
    message(FATAL_ERROR "The manual says:\n${expected}\nThe example prints:\n${output}")
  endif()
endif()
