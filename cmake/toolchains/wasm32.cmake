# WebAssembly with clang and Debian's wasi-libc, run under Node. It is for the runtime alone.
set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# With the stack below the data, an overflow traps instead of overwriting the data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--stack-first,-z,stack-size=1048576")
# With its fast calls, Node 20 can crash in a WASI call once the program's memory has grown large.
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings --no-turbo-fast-api-calls
  --experimental-wasi-unstable-preview1 "${CMAKE_CURRENT_LIST_DIR}/wasi.mjs")
# CMake knows this system only from 3.31 on.
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
include("${CMAKE_CURRENT_LIST_DIR}/search.cmake")
