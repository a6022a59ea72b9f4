"""Checks that each soundness rule of pruning has a test that fails without it."""
