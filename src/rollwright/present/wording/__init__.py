"""What each result says, free of any markup."""
