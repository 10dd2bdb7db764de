"""What the editor knows and does, with no Qt."""
