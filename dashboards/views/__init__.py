"""The pages, one a module. Each has `show(data)`."""
