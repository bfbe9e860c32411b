"""The parts that the imports share."""
