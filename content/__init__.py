"""The starter game, as package data."""
