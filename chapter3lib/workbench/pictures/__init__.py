"""What live panels need in order to follow the table on the bench."""
