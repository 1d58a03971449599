"""What people do: collect, train, grade and report."""
