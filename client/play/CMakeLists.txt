snake_library(snake_play
    SOURCES client.cpp clock.cpp connection.cpp link.cpp own_snake.cpp prediction.cpp replica.cpp scene.cpp stage.cpp
    PUBLIC snake_net)
