"""Extended checks: making them, forecasting them and pricing them."""
