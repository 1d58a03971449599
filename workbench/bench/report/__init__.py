"""What a lot comes to, and its tables."""
