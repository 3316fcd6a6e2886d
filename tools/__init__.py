"""Tools for those who write the course."""
