find_package(nlohmann_json 3.11 REQUIRED)

eddyline_layer(campaign
  SOURCES
    campaign_folder.cpp case_file.cpp case_run.cpp case_table.cpp convergence.cpp
    convergence_files.cpp dispatcher.cpp extrapolation.cpp gpu_shares.cpp quantities.cpp
    readings.cpp sweep.cpp sweep_files.cpp sweep_plan.cpp validation.cpp validation_page.cpp
  PUBLIC eddyline::study
  PRIVATE nlohmann_json::nlohmann_json)
eddyline_embed(eddyline_campaign validation_asset ${PROJECT_SOURCE_DIR}/assets/validation.yaml)
