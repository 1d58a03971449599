"""The history on screen, and a lot's exports."""
