pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
if(NOT imgui_FOUND)
  message(STATUS "Leaving out the widgets' tests, which need Dear ImGui (libimgui-dev)")
  return()
endif()

gametags_add_test(imgui SOURCES screen.cpp widgets.cpp
  LIBRARIES gametags::imgui gametags::project gametags_test_folder PkgConfig::imgui)
