"""The release number, for the package metadata and for reports."""

__version__ = "0.1.0"
