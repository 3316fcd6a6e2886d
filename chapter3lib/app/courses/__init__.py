"""A lecturer's own choice of lessons: its file, and the notebooks as that course has them."""
