"""Tests that drive real processes over HTTP."""
