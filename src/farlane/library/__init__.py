"""What ``import farlane`` offers: a function or a method for each command, with typed results.

``campaign.py`` puts ``Campaign`` together from the other modules. Whatever is slow to import is
imported where it is used, so that a command loads only what it needs.
"""
