snake_test(profile SOURCES profile_test.cpp LINK snake_profile)
