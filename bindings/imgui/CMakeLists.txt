# The widgets are compiled by whoever links this, with their own copy of Dear ImGui.
set(sources inspector.cpp picker.cpp)
set(source_dir "${CMAKE_INSTALL_DATADIR}/gametags/imgui")

add_library(gametags_imgui INTERFACE)
add_library(gametags::imgui ALIAS gametags_imgui)
set_target_properties(gametags_imgui PROPERTIES EXPORT_NAME imgui)
target_include_directories(gametags_imgui
  INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(gametags_imgui INTERFACE gametags::gametags)
target_compile_features(gametags_imgui INTERFACE cxx_std_17)
if(IS_ABSOLUTE "${source_dir}")
  set(installed "${source_dir}")
else()
  set(installed "$<INSTALL_PREFIX>/${source_dir}")
endif()
foreach(source IN LISTS sources)
  target_sources(gametags_imgui INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src/${source}>"
    "$<INSTALL_INTERFACE:${installed}/${source}>")
endforeach()

if(GAMETAGS_INSTALL)
  install(TARGETS gametags_imgui EXPORT gametags-gametags-targets)
  install(DIRECTORY src/ DESTINATION "${source_dir}")
  install(FILES include/gametags/imgui.hpp DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/gametags")
  if(TARGET gametags_project)
    install(FILES include/gametags/imgui_project.hpp
            DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/gametags")
  endif()
endif()
