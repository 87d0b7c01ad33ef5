"""Tells webhooks and mailboxes of new findings."""
