find_package(Threads REQUIRED)

eddyline_layer(live
  SOURCES
    command_queue.cpp file_watch.cpp frame_recorder.cpp gesture_timing.cpp live_run.cpp mailbox.cpp
    opening.cpp order_painter.cpp pacing.cpp playback.cpp series.cpp solver_commands.cpp
    solver_files.cpp solver_loop.cpp solver_saves.cpp trace_recorder.cpp
  PUBLIC eddyline::study Threads::Threads)
