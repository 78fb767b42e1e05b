target_sources(eddyline_shapes PRIVATE
  chains.cpp crossings.cpp curves.cpp dxf.cpp dxf_drawing.cpp dxf_entities.cpp dxf_records.cpp
  edge_index.cpp formats.cpp joining.cpp shells.cpp splitting.cpp stl.cpp stl_facets.cpp)
