"""The command line: read the input, call one function, show the result."""
