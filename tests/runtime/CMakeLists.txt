add_library(gametags_test_runtime STATIC ear.c model.c peer.c scene.c)
gametags_configure(gametags_test_runtime)
target_link_libraries(gametags_test_runtime PUBLIC gametags_test_support)

foreach(concept IN ITEMS base name name_model tag tag_name registry container_text query_text
                         allocation_failure native_allocation_failure memory_use redirects
                         query_tokens)
  gametags_add_test(${concept} SOURCES ${concept}.c LIBRARIES gametags_test_runtime)
endforeach()

foreach(concept IN ITEMS tag_model container container_model query query_model world world_model
                         select_model look_up busy_world)
  gametags_add_test(${concept} SOURCES ${concept}.c LIBRARIES gametags_test_runtime EVERY_SIMD_PATH)
endforeach()

foreach(concept IN ITEMS event event_memory event_model message runaway listener_history)
  gametags_add_test(${concept} SOURCES ${concept}.c LIBRARIES gametags_test_runtime)
endforeach()
gametags_add_test(filter_model SOURCES filter_model.c LIBRARIES gametags_test_runtime
                  EVERY_SIMD_PATH)

foreach(concept IN ITEMS save save_format save_model)
  gametags_add_test(${concept} SOURCES ${concept}.c save_support.c LIBRARIES gametags_test_runtime)
endforeach()
target_compile_definitions(test_save_format PRIVATE
  "TEST_GOLDEN_DIR=\"${PROJECT_SOURCE_DIR}/tests/golden\"")

foreach(concept IN ITEMS rollback save_effects)
  gametags_add_test(${concept} SOURCES ${concept}.c rollback_fight.c
                    LIBRARIES gametags_test_runtime)
endforeach()
target_compile_definitions(test_save_effects PRIVATE
  "TEST_GOLDEN_DIR=\"${PROJECT_SOURCE_DIR}/tests/golden\"")

foreach(concept IN ITEMS bits net_table net_handshake net_link net_usage net_allocation_failure
                         replication replication_model effect_replication)
  gametags_add_test(${concept} SOURCES ${concept}.c LIBRARIES gametags_test_runtime)
endforeach()

gametags_add_test(picker SOURCES picker.c picker_model.c)
gametags_add_test(replication_limits SOURCES replication_limits.c)

if(is_wasi) # which has neither threads nor C++
  return()
endif()
gametags_add_test(threads SOURCES threads.c LABELS threads)

# Each of the runtime's headers compiles alone and when included twice, as C and as C++.
file(STRINGS "${PROJECT_SOURCE_DIR}/include/gametags/gametags.h" headers REGEX "^#include")
list(TRANSFORM headers REPLACE "#include \"(.*)\\.h\"" "\\1")
set(lone_headers "")
foreach(header IN LISTS headers ITEMS gametags)
  foreach(extension IN ITEMS c cpp)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.${extension}")
    file(CONFIGURE OUTPUT "${source}" CONTENT
      "#include <gametags/${header}.h>\n#include <gametags/${header}.h>\n")
    list(APPEND lone_headers "${source}")
  endforeach()
endforeach()
add_library(gametags_lone_headers OBJECT ${lone_headers})
gametags_configure(gametags_lone_headers)
target_link_libraries(gametags_lone_headers PRIVATE gametags::gametags)
set_target_properties(gametags_lone_headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

gametags_add_test(cplusplus SOURCES cplusplus.cpp LIBRARIES gametags_lone_headers)
