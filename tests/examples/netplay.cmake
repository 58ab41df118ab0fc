# Runs the netplay example, and compares what its three processes print.
cmake_policy(VERSION 3.21)
execute_process(COMMAND "${NETPLAY}" --lag ${LAG} --loss ${LOSS} TIMEOUT 90
  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE errors)

function(fail cause)
  message(FATAL_ERROR "${cause}\n${output}${errors}")
endfunction()

macro(expect pattern)
  if(NOT output MATCHES "${pattern}")
    fail("nothing matches '${pattern}'")
  endif()
endmacro()

if(NOT status EQUAL 0 OR output MATCHES "ignores a packet")
  fail("it ended with ${status}")
endif()

set(clients alice bob)
set(heroes Knight Mage)
foreach(client hero IN ZIP_LISTS clients heroes)
  # A client has the server's state, and the starting value of what it may not see.
  foreach(fighter IN ITEMS Knight Mage Ogre Imp)
    expect("server +sees ${fighter}:([^\n]*)")
    string(REGEX REPLACE "Rage [0-9]+" "Rage 0" visible "${CMAKE_MATCH_1}")
    if(NOT fighter STREQUAL hero)
      string(REGEX REPLACE "Stamina [0-9]+" "Stamina 100" visible "${visible}")
    endif()
    expect("${client} +sees ${fighter}:([^\n]*)")
    if(NOT CMAKE_MATCH_1 STREQUAL visible)
      fail("${client} should see this of the ${fighter}:${visible}")
    endif()
  endforeach()

  # Each activation ran once or was rejected.
  expect("${client} +asked for ([0-9]+) abilities: [1-9][0-9]* showed at once, and ([0-9]+) were rejected. saw [1-9]")
  math(EXPR started "${CMAKE_MATCH_1} - ${CMAKE_MATCH_2}")
  expect("server +started ${started} abilities for the ${hero}")
endforeach()

# There was a fight to agree on.
expect("server +sees (Knight|Mage):[^\n]* Stamina [0-9][0-9]?, Rage [1-9][^\n]*Scar x")
expect("server +sees Imp: gone")
if(LOSS GREATER 0)
  expect("server +sent [^\n]* and [1-9][0-9]* were lost")
  expect("alice +sent [^\n]* and [1-9][0-9]* were lost")
endif()
