"""The spectrophotometer's panel and its views."""
