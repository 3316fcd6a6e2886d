"""A question bank: `bank` gathers the questions, and `moodle` or `qti` writes them."""
