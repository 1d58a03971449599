"""Pure functions from arrays to features.

Photos are measured on threads, which may have to wait for the GIL after each NumPy or OpenCV call.
Hence few, large calls, and arrays handed to OpenCV: it takes the GIL once more to make its own.
"""
