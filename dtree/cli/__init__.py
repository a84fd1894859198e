"""Arguments and control flow. A command's module has `add_arguments` and `run`."""
