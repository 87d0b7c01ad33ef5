"""One folder per trainer, with all that is particular to it. docs/extending.md says how to add one."""
