# Commits the sources, as they are now, to a new repository, and builds a user's project that
# fetches them from there.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

set(origin "${SCRATCH}/origin")
foreach(part IN ITEMS CMakeLists.txt LICENSE bindings/cpp bindings/imgui cmake include packaging src
                      web/page)
  cmake_path(GET part PARENT_PATH parent)
  file(COPY "${root}/${part}" DESTINATION "${origin}/${parent}")
endforeach()

# Neither the user's settings nor a hook that runs the tests may steer git.
set(ENV{GIT_CONFIG_GLOBAL} /dev/null)
foreach(variable IN ITEMS GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE)
  unset(ENV{${variable}})
endforeach()
set(git "${GIT}" -C "${origin}" -c user.name=test -c user.email=test@example.invalid)
run(${git} init --quiet --initial-branch=main)
run(${git} add --all)
run(${git} commit --quiet --message=Sources)

set(build "${SCRATCH}/build")
run("${CMAKE_COMMAND}" -S "${consumer}" -B "${build}" -G "${GENERATOR}"
  "-DCMAKE_C_COMPILER=${COMPILER}" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0
  -DBUILD_SHARED_LIBS=ON "-DGAMETAGS_URL=file://${origin}" -DCOMPONENTS=io)
run("${CMAKE_COMMAND}" --build "${build}" --config Debug --parallel 2 --target use_runtime use_io)
run("${CMAKE_CTEST_COMMAND}" --test-dir "${build}" -C Debug --no-tests=error)
check_shared_libraries("${build}" gametags gametags_io)
follow_cmake_block(c 2 -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0
  "-DGAMETAGS_URL=file://${origin}")

file(REMOVE_RECURSE "${SCRATCH}")
