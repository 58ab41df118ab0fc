# Makes SCRATCH, a new folder outside the checkout, and copies the user's project to `consumer` in
# it. A test removes the folder only if it passes.
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(folders $ENV{TMPDIR} $ENV{TEMP} /tmp)
list(GET folders 0 temporary)
string(RANDOM LENGTH 12 suffix)
file(TO_CMAKE_PATH "${temporary}/gametags-${suffix}" SCRATCH)
file(COPY "${CMAKE_CURRENT_LIST_DIR}/consumer" DESTINATION "${SCRATCH}")
set(consumer "${SCRATCH}/consumer")

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ECHO STDOUT COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# The other arguments are the names of libraries below `folder`.
function(check_shared_libraries folder)
  if(NOT ELF)
    return()
  endif()
  foreach(name IN LISTS ARGN)
    file(GLOB_RECURSE library "${folder}/lib${name}.so")
    run("${root}/scripts/check-exports.sh" "${library}")
    execute_process(COMMAND objdump -p "${library}" OUTPUT_VARIABLE headers
      COMMAND_ERROR_IS_FATAL ANY)
    if(NOT headers MATCHES "SONAME +lib${name}\\.so\\.${MAJOR}\n")
      message(FATAL_ERROR "The SONAME of ${library} is not lib${name}.so.${MAJOR}:\n${headers}")
    endif()
  endforeach()
endfunction()

# Sets `out` to the content of a page's fenced block in a language, counting from 1.
function(read_block out page language number)
  file(READ "${root}/${page}" rest)
  foreach(passed RANGE 1 ${number})
    if(NOT rest MATCHES "\n```${language}\n(.*)")
      message(FATAL_ERROR "${page} has no ${language} block number ${number}")
    endif()
    set(rest "${CMAKE_MATCH_1}")
  endforeach()
  string(FIND "${rest}" "```\n" end)
  string(SUBSTRING "${rest}" 0 ${end} block)
  set(${out} "${block}" PARENT_SCOPE)
endfunction()

# Writes the README's program as game.c.
function(write_game folder)
  read_block(code README.md c 1)
  file(WRITE "${folder}/game.c" "${code}")
endfunction()

# Builds that program with a cmake block of the manual, and runs it. The other arguments go to CMake.
function(follow_cmake_block page number)
  set(folder "${SCRATCH}/game/${page}${number}")
  read_block(block docs/${page}.md cmake ${number})
  write_game("${folder}")
  file(WRITE "${folder}/CMakeLists.txt" "cmake_minimum_required(VERSION 3.21)\nproject(game C)\n"
    "add_executable(game game.c)\nenable_testing()\nadd_test(NAME game COMMAND game)\n${block}")
  run("${CMAKE_COMMAND}" -S "${folder}" -B "${folder}/build" -G "${GENERATOR}"
    "-DCMAKE_C_COMPILER=${COMPILER}" ${ARGN})
  run("${CMAKE_COMMAND}" --build "${folder}/build" --config Debug --parallel 2)
  run("${CMAKE_CTEST_COMMAND}" --test-dir "${folder}/build" -C Debug --no-tests=error)
endfunction()

# The same with an sh block of docs/c.md.
function(follow_sh_block number)
  read_block(block docs/c.md sh ${number})
  write_game("${SCRATCH}")
  run(sh -ec "${block}./a.out" WORKING_DIRECTORY "${SCRATCH}")
endfunction()
