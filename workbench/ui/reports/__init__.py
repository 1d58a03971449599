"""What is printed: the lot report and the model card."""
