"""Light controllers and relays, each beside its simulator."""
