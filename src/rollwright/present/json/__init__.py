"""The JSON of each result, as structs, from which the API's description is made."""
