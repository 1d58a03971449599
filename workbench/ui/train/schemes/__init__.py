"""The editor of table schemes."""
