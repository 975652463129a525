snake_library(test_sim
    SOURCES chaos.cpp cheater.cpp simulated_link.cpp motion.cpp outcomes.cpp simulated_cup.cpp simulated_person.cpp
            pad_trial.cpp player.cpp scripted_client.cpp simulated_store.cpp simulation.cpp virtual_network.cpp
    PUBLIC snake_autopilot snake_server_core)

snake_test(sim
    SOURCES cheating_test.cpp chaos_test.cpp lag_test.cpp last_look_test.cpp outage_test.cpp pickups_test.cpp pad_test.cpp
            silence_test.cpp spare_test.cpp
    LINK test_entropy test_sim)
