"""Belt mode: a stream graded continuously."""
