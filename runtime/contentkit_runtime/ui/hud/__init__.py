"""HUDs. They hear events and emit requests, and never see a simulation."""
