"""The live panels: one module per lesson, and `explore` for any classifier."""
