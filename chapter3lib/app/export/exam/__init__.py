"""A paper exam: `setting` chooses its problems, `pages` lays them out, and `papers` writes them."""
