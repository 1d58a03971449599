"""The one-page guide for graders."""
