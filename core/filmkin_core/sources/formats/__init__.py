"""The formats that can be imported. registry.py lists them all."""
