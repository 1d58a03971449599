"""The checks that prove an installation."""
