"""Explanations as the grader and the analyst see them."""
