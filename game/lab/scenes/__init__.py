"""The lab's scenes. catalogue.py lists them."""
