# What only Windows has. run.sh runs these and the portable tests under Wine, and then the real programs.
snake_program(stand-in SOURCES stand_in.cpp LINK snake_platform)

snake_test(windows SOURCES ../window/devices_test.cpp platform_test.cpp
           LINK snake_bot snake_desktop test_loopback PkgConfig::sdl)
add_dependencies(windows-test stand-in)
