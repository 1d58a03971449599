"""The instrument panels, shared by Grade and Collect."""
