"""Where tasks run: on threads of this process, or on Spark."""
