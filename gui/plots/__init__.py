"""On-screen drawings of the datasheet's charts."""
