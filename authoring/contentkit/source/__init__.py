"""From files to a project: text, data with its positions, and the index."""
