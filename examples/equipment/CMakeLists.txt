# The library itself needs no C++ compiler, so this example is left out where there is none.
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  add_executable(gametags_equipment main.cpp)
  gametags_configure(gametags_equipment)
  target_link_libraries(gametags_equipment PRIVATE gametags::cpp gametags::io)
endif()
