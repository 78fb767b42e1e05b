target_sources(eddyline_shapes PRIVATE cell_numbers.cpp rows.cpp table.cpp)
