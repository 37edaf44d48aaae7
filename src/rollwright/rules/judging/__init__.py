"""Decides what a roll comes to. Verdicts, odds, projects and charts all ask here."""
