# The solver's thread.
