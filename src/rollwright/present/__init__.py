"""Each result's wording and JSON, written once for every interface."""
