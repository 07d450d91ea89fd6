"""The questions that a family is asked about itself."""
