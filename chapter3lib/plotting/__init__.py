"""Pictures: the palette, points, regions and margins. Works with any fitted model."""
