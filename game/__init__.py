"""Hindsight, a top-down LAN deathmatch. docs/architecture.md is the guide to this package."""

__version__ = "0.1.0"
