"""One folder per trainer, with all that is particular to it. docs/formats.md says how to add one."""
