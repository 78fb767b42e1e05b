eddyline_layer(control PUBLIC eddyline::campaign)
