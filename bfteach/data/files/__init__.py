"""The parts of read_data: one reader for each kind of file, and what they share."""
