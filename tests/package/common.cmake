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
