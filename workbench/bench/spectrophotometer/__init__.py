"""Working a spectrophotometer: connecting, calibrating, the check tile and the leaf."""
