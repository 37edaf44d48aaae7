"""All that can be done in a campaign, and by whom. Every interface goes through here."""
