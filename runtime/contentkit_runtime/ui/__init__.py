"""Everything that needs pygame: the window, input, drawing, sound and scenes."""
