"""A module for each page. Each reads its parameters and makes one result."""
