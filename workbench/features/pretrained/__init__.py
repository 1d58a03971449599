"""Features from a network that was trained elsewhere: facebook/dinov2-small."""
