"""What is wrong with a project: the record, the catalogue of codes, and the renderers."""
