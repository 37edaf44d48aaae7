"""The steps of play that several actions share."""
