"""The trained model, its card and file, novelty detection and transfer."""
