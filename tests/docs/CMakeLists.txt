# Every ```c or ```cpp block of the manual is a whole program. It is built and run in examples/arena,
# and if a ```text block comes straight after it, that must be what it prints. A ```c++ block is a part
# of an editor, and is only compiled.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

# Takes the text up to the next fence off the front of `rest`.
macro(take_block out)
  string(FIND "${rest}" "```\n" end)
  string(SUBSTRING "${rest}" 0 ${end} ${out})
  math(EXPR end "${end} + 4")
  string(SUBSTRING "${rest}" ${end} -1 rest)
endmacro()

# Leaves an unchanged file alone, so that it is not built again.
function(write_if_changed path content)
  file(WRITE "${path}.new" "${content}")
  file(COPY_FILE "${path}.new" "${path}" ONLY_IF_DIFFERENT)
endfunction()

foreach(page IN LISTS pages)
  file(READ "${page}" rest)
  get_filename_component(stem "${page}" NAME_WE)
  set(number 0)
  while(rest MATCHES "\n```(c|cpp|c[+][+])\n(.*)")
    set(extension "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    math(EXPR number "${number} + 1")
    set(name docs_${stem}_${number})
    set(base "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    take_block(code)
    if(extension STREQUAL "c++")
      write_if_changed("${base}.cpp" "${code}")
      add_library(${name} OBJECT "${base}.cpp")
      gametags_configure(${name})
      target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/bindings/imgui/include")
      target_link_libraries(${name} PRIVATE gametags::project gametags::cpp)
      continue()
    endif()
    write_if_changed("${base}.${extension}" "${code}")
    set(expected "")
    if(rest MATCHES "^\n```text\n(.*)")
      set(rest "${CMAKE_MATCH_1}")
      take_block(output)
      set(expected "${base}.txt")
      write_if_changed("${expected}" "${output}")
    endif()

    add_executable(${name} "${base}.${extension}")
    gametags_configure(${name})
    target_link_libraries(${name} PRIVATE gametags::project)
    if(extension STREQUAL "cpp")
      target_link_libraries(${name} PRIVATE gametags::cpp)
    endif()
    add_test(NAME ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/examples/arena"
      COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${name}>" "-DEXPECTED=${expected}"
              -P "${CMAKE_CURRENT_SOURCE_DIR}/run.cmake")
  endwhile()
endforeach()

if(UNIX)
  add_test(NAME docs_walkthrough COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test_walkthrough.sh"
    $<TARGET_FILE:gametags_cli> $<TARGET_FILE:docs_tutorial_1> $<TARGET_FILE:docs_tutorial_2>)
endif()
