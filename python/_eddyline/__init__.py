"""The compiled part of eddyline, apart so that its command starts without NumPy."""
