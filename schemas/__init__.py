"""The JSON Schemas, as package data."""
