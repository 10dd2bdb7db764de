"""The rules of play: seeded, with no pygame and no clock."""
