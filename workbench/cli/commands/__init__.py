"""One module for each command of `leafbench`."""
