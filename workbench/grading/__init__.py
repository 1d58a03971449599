"""From readings to a verdict: factors, and the schemes that decide on them."""
