"""Example bots. `client.py --bot FILE` runs one; docs/bots.md explains them."""
