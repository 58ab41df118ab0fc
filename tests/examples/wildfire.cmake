# Runs the wildfire example in its folder, and compares what it prints with expected.txt.
execute_process(COMMAND ${EMULATOR} "${WILDFIRE}" TIMEOUT 60
  RESULT_VARIABLE status OUTPUT_VARIABLE output)
file(READ expected.txt expected)
if(NOT status EQUAL 0 OR NOT output STREQUAL expected)
  message(FATAL_ERROR "it ended with ${status}, and printed:\n${output}\nExpected:\n${expected}")
endif()
