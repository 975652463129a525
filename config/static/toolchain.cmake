# Builds programs for Linux that need no library where they run, against what ../libraries has built.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-g++)

set(platform linux-${CMAKE_SYSTEM_PROCESSOR})
include(${CMAKE_CURRENT_LIST_DIR}/../libraries/use.cmake)

set(CMAKE_EXE_LINKER_FLAGS_INIT -static-pie) # unlike -static, it keeps address randomisation
set(CMAKE_SKIP_RPATH ON) # such a program aborts if it has one
