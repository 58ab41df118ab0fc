foreach(name IN ITEMS layers make setup)
  add_test(NAME script_${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.sh")
endforeach()
