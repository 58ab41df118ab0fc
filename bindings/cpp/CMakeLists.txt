# The C++ layer is headers alone, so it needs no C++ compiler here.
add_library(gametags_cpp INTERFACE)
add_library(gametags::cpp ALIAS gametags_cpp)
set_target_properties(gametags_cpp PROPERTIES EXPORT_NAME cpp)
target_include_directories(gametags_cpp
  INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(gametags_cpp INTERFACE gametags::gametags)
target_compile_features(gametags_cpp INTERFACE cxx_std_17)

# The headers land beside the C ones, and the target is part of the runtime's component.
if(GAMETAGS_INSTALL)
  install(TARGETS gametags_cpp EXPORT gametags-gametags-targets)
  install(DIRECTORY include/gametags TYPE INCLUDE)
endif()
