find_package(Threads REQUIRED)

eddyline_layer(live
  SOURCES
    order_painter.cpp command_queue.cpp frame_recorder.cpp gesture_timing.cpp live_run.cpp mailbox.cpp
    pacing.cpp playback.cpp scene_watch.cpp series.cpp solver_commands.cpp solver_loop.cpp
    trace_recorder.cpp
  PUBLIC eddyline::study Threads::Threads)
