# Each benchmark is a program named bench-NAME that prints a table. `./run bench` runs them all.
