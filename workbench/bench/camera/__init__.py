"""Working a camera: its set-up, lamp and references, and the belt."""
