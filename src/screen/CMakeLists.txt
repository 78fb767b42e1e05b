# OpenGL.
