"""The HTTP API. Each route builds one action, and answers with its result's JSON."""
