"""The trained model, its card and file, novelty detection and a new harvest's samples."""
