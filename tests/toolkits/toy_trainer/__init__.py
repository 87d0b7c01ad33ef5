"""A trainer that does not exist. It has one of each file that a toolkit's folder can hold."""
