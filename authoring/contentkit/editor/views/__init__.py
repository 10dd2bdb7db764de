"""The editor's window and its panes, in Qt."""
