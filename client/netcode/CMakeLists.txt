snake_library(snake_netcode
    SOURCES client.cpp clock_sync.cpp connection.cpp client_session.cpp prediction_smoother.cpp prediction.cpp replica.cpp
            request_queue.cpp room_status.cpp server_query.cpp interpolation_buffer.cpp interpolator.cpp enquiry.cpp
            spare_connection.cpp
    PUBLIC snake_protocol)
