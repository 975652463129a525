snake_test(protocol SOURCES address_test.cpp archive_test.cpp cipher_test.cpp greeting_test.cpp LINK snake_protocol)
