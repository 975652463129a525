# Cross-compiles for 64-bit Windows with Debian's MinGW, against what ../libraries has built.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

set(platform windows)
include(${CMAKE_CURRENT_LIST_DIR}/../libraries/use.cmake)
list(APPEND CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)

set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${prefix}/mended)
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj) # a unity file has more sections than a plain object holds
set(CMAKE_EXE_LINKER_FLAGS_INIT -static) # Windows does not have the compiler's own libraries
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
