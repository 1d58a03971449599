"""Getting samples in: files, labels, and a first look at a dataset."""
