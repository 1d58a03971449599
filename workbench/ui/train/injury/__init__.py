"""Teaching injury by painting."""
