"""The forms of the workbench, and the `bench` that holds what a learner has chosen in them."""
