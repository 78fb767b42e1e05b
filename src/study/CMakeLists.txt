eddyline_layer(study
  SOURCES
    benchmarks.cpp blockage.cpp body_record.cpp checkpoint.cpp checkpoint_writer.cpp
    event_player.cpp field_writer.cpp forecast.cpp frame_writer.cpp geometry_benchmark.cpp
    line_profiles.cpp mean_flow.cpp measurements.cpp memory_budget.cpp oscillation.cpp
    resolution.cpp resuming.cpp run.cpp running_statistics.cpp same_run.cpp snapshot_writer.cpp
    surface_profiles.cpp timeline.cpp units.cpp
    report.cpp report_charts.cpp report_picture.cpp report_tables.cpp
  PUBLIC eddyline::output eddyline::render eddyline::scene)
