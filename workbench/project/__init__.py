"""The project folder: its database, stored readings and models."""
