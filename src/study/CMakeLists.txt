eddyline_layer(study
  SOURCES
    benchmarks.cpp blockage.cpp body_record.cpp checkpoint.cpp checkpoint_writer.cpp
    disk_budget.cpp event_player.cpp field_loader.cpp field_writer.cpp folder_run.cpp forecast.cpp
    frame_benchmark.cpp frame_writer.cpp geometry_benchmark.cpp line_profiles.cpp mean_flow.cpp
    measurements.cpp memory_budget.cpp oscillation.cpp picture_needs.cpp redraw.cpp redraw_plan.cpp
    report.cpp report_charts.cpp report_picture.cpp report_spectra.cpp report_tables.cpp
    resolution.cpp result_warnings.cpp resuming.cpp retrace.cpp run.cpp running_statistics.cpp same_run.cpp
    saved_mean.cpp scale_benchmark.cpp sequence_choice.cpp snapshot_writer.cpp surface_profiles.cpp
    through_flow.cpp timeline.cpp units.cpp
  CUDA_SOURCES field_loader_cuda.cu
  PUBLIC eddyline::output eddyline::render eddyline::scene eddyline::series)
