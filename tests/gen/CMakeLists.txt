# Generated code, put through real compilers. A test whose compiler is absent is skipped.
set(flags "$<TARGET_FILE:gametags> -Wl,-rpath,$<TARGET_FILE_DIR:gametags> -pthread -lm")

function(add_gen_test name script)
  add_test(NAME gen_${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test_${script}.sh" ${ARGN})
  set_tests_properties(gen_${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
    ENVIRONMENT "GAMETAGS=$<TARGET_FILE:gametags_cli>;BUILD_FLAGS=${flags}")
endfunction()

add_gen_test(command command)
add_gen_test(cmake cmake "${CMAKE_COMMAND}" "${CMAKE_GENERATOR}")

# An instrumented library links only with its own compiler's runtime.
if(NOT GAMETAGS_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES "coverage|profile|sanitize")
  foreach(compiler IN ITEMS gcc clang)
    foreach(script IN ITEMS identifiers mistakes corpus)
      add_gen_test(${script}_${compiler} ${script} ${compiler})
    endforeach()
  endforeach()
endif()
