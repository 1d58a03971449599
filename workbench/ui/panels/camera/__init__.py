"""The camera and its lamp, with a live preview."""
