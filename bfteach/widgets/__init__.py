"""The widgets, one a file, on a small shared base."""
