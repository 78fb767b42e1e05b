eddyline_layer(elliptic SOURCES level.cpp network.cpp network_inverse.cpp PUBLIC eddyline::grid)
