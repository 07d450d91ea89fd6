"""All that crosses from one package to another, with a module for each subject."""
