"""What a box may do. `judge` decides, for a record that is checked and for a table that asks."""
