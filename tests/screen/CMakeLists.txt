if(EDDYLINE_VIEWER)
  eddyline_tests(screen
    SOURCES flow_screen_test.cpp pixel_budget_test.cpp
    LIBRARIES eddyline::offscreen output_readers)
endif()
