"""Table schemes at work: the shipped ones, editing, approving, and grading by them."""
