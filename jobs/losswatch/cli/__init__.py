"""The command line: each command's options and steps. What it prints is laid out in terminal/."""
