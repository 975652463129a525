# Included in each release's own build, to which it adds released-screen. Version 1 had no parties.
if(PROJECT_VERSION VERSION_GREATER_EQUAL 2)
    add_executable(released-screen ${CMAKE_CURRENT_LIST_DIR}/released_screen.cpp)
    target_compile_features(released-screen PRIVATE cxx_std_20)
    target_include_directories(released-screen PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(released-screen PRIVATE snake_autopilot snake_transports)
    set_target_properties(released-screen PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
endif()
