"""The simulated camera, the scene it looks at, and the samples painted for it."""
