"""The count decoder: our own network in NumPy, and one pass over every way to say a total."""
