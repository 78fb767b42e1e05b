eddyline_tests(physics
  SOURCES
    agreement_test.cpp bodies_joined_test.cpp bodies_stretched_test.cpp
    bodies_test.cpp datum_test.cpp exact_solutions_test.cpp invariance_test.cpp
    motion_test.cpp mount_test.cpp open_boundaries_test.cpp random_scenes_test.cpp
    scalars_test.cpp shape_files_test.cpp solver_test.cpp stability_test.cpp
    thin_walls_test.cpp touching_walls_test.cpp viscosity_test.cpp
  LIBRARIES eddyline::scene output_readers png_writer)
