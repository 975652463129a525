snake_test(profile SOURCES profile_test.cpp released_test.cpp LINK snake_profile)
