"""One self-contained HTML page, for a reviewer who has no Python and reads no YAML."""
