# Runs the netplay example, and compares the worlds that its three processes print.
execute_process(COMMAND "${NETPLAY}" ${SEED} TIMEOUT 60
  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE errors)

function(fail cause)
  message(FATAL_ERROR "${cause}\n${output}${errors}")
endfunction()

function(expect pattern)
  if(NOT output MATCHES "${pattern}")
    fail("nothing matches '${pattern}'")
  endif()
endfunction()

if(NOT status EQUAL 0 OR output MATCHES "ignores a packet")
  fail("it ended with ${status}")
endif()

foreach(process IN ITEMS server early late)
  string(REGEX MATCHALL "${process} +fighter [^\n]*" lines "${output}")
  string(REGEX REPLACE "${process} +" "" ${process} "${lines}")
  if(NOT "${${process}}" STREQUAL "${server}")
    fail("the ${process} client's world is not the server's")
  endif()
endforeach()

expect("server +sent [^\n]* and [1-9][0-9]* were lost")
expect("early +sent [^\n]* and [1-9][0-9]* were lost")
expect("server +fighter 0:[^\n]* Team.Red")
expect("server +fighter [0-3]:[^\n]* Status")
expect("late +fighter 1 has [1-9][0-9] health .Poison x3.")
expect("server +fighter 4: gone")
expect("tick [12][0-9][0-9]: client 2 joins")
expect("early +saw fighters catch fire [1-9]")

string(REGEX MATCH "goes from ([0-9]+) to the server's ([0-9]+)" found "${output}")
math(EXPR local "${CMAKE_MATCH_1} - ${CMAKE_MATCH_2}")
if(NOT local EQUAL 1)
  fail("the local grant did not last")
endif()
