"""What the course teaches, one idea per file. Nothing here plots."""
